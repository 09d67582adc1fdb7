// A pass plugin with a deliberate bug, for the example in fuzzing-your-dialect.md.

#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

namespace {

bool isNamed(Operation *op, StringRef name) { return op && op->getName().getStringRef() == name; }

/// Rewrites maximum(minimum(x, y), x) to x.
struct Absorb : PassWrapper<Absorb, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Absorb)

  StringRef getArgument() const override { return "absorb"; }

  void runOnOperation() override {
    getOperation()->walk([](Operation *op) {
      if (!isNamed(op, "tosa.maximum") ||
          !isNamed(op->getOperand(0).getDefiningOp(), "tosa.minimum"))
        return;
      // The bug: nothing checks that x is an operand of the minimum.
      Value x = op->getOperand(1);
      if (x.getType() != op->getResult(0).getType())
        return;
      op->getResult(0).replaceAllUsesWith(x);
      op->erase();
    });
  }
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Absorb", "1", [] { PassRegistration<Absorb>(); }};
}
