// The fx dialect: signed fixed-point arithmetic.

#pragma once

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "FxDialect.h.inc"
#include "FxEnums.h.inc"
#define GET_TYPEDEF_CLASSES
#include "FxTypes.h.inc"
#define GET_OP_CLASSES
#include "FxOps.h.inc"

namespace fx {

/// Whether the environment variable FX_MISTAKE has this name. mistakes.tsv lists them.
bool mistake(llvm::StringRef name);

/// `raw` as a value of `type`.
int64_t fit(int64_t raw, FixedType type, Overflow overflow);

void registerLowering();
void registerStrengthReduce();

} // namespace fx
