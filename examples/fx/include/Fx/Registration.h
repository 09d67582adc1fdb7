// What a tool needs in order to have fx.

#pragma once

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace fx {

/// Adds fx, and the dialects that its programs and its lowering use.
void registerDialects(mlir::DialectRegistry &registry);

void registerPasses();

} // namespace fx
