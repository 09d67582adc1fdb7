#include "Fx/Fx.h"
#include "Fx/Registration.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

void fx::registerDialects(DialectRegistry &registry) {
  registry.insert<FxDialect, arith::ArithDialect, func::FuncDialect, scf::SCFDialect>();
}

void fx::registerPasses() {
  registerLowering();
  registerStrengthReduce();
}

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "fx", "1",
          [](DialectRegistry *registry) { fx::registerDialects(*registry); }};
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "fx", "1", fx::registerPasses};
}
