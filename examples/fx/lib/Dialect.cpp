// The dialect, its type and its verifiers.

#include "Fx/Fx.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

#include <cstdlib>

using namespace mlir;
using namespace fx;

#include "FxDialect.cpp.inc"
#include "FxEnums.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "FxTypes.cpp.inc"
#define GET_OP_CLASSES
#include "FxOps.cpp.inc"

bool fx::mistake(StringRef name) {
  static const char *chosen = std::getenv("FX_MISTAKE");
  return chosen && llvm::is_contained(llvm::split(chosen, ','), name);
}

void FxDialect::initialize() {
  getContext()->loadDialect<arith::ArithDialect>();
  addTypes<FixedType>();
  addOperations<
#define GET_OP_LIST
#include "FxOps.cpp.inc"
      >();
}

Operation *FxDialect::materializeConstant(OpBuilder &builder, Attribute value, Type type,
                                          Location loc) {
  if (!isa<FixedType>(type))
    return arith::ConstantOp::materialize(builder, value, type, loc);
  auto raw = dyn_cast<IntegerAttr>(value);
  return raw ? ConstantOp::create(builder, loc, type, raw) : nullptr;
}

LogicalResult FixedType::verify(function_ref<InFlightDiagnostic()> emitError, unsigned width,
                                unsigned fraction) {
  if (width < 2 || width > 32)
    return emitError() << "the width must be from 2 to 32";
  if (fraction >= width)
    return emitError() << "the fraction must leave a bit for the sign";
  return success();
}

static LogicalResult require(Operation *op, bool condition, StringRef complaint) {
  return condition ? success() : op->emitOpError(complaint);
}

LogicalResult ConstantOp::verify() {
  return require(*this, getType().holds(getRawAttr().getInt()), "does not fit its type");
}

LogicalResult ShlOp::verify() {
  return require(*this, getAmount() < getType().getWidth(), "shifts by its width or more");
}

LogicalResult ShrOp::verify() {
  return require(*this, getAmount() < getType().getWidth(), "shifts by its width or more");
}

LogicalResult ClampOp::verify() {
  if (!getType().holds(getLeast()) || !getType().holds(getMost()))
    return emitOpError("has a bound that does not fit its type");
  return require(*this, getLeast() <= getMost(), "has its bounds in the wrong order");
}

LogicalResult FromBitsOp::verify() {
  return require(*this, getInput().getType().isInteger(getType().getWidth()), "changes the width");
}

LogicalResult ToBitsOp::verify() {
  return require(*this, getType().isInteger(getInput().getType().getWidth()), "changes the width");
}

LogicalResult RepeatOp::verifyRegions() {
  Block *body = getBody();
  if (body->getNumArguments() != 1 || body->getArgument(0).getType() != getType())
    return emitOpError("needs one block argument, of its own type");
  auto yield = dyn_cast<YieldOp>(body->back());
  return require(*this, yield && yield.getValue().getType() == getType(),
                 "must yield its own type");
}
