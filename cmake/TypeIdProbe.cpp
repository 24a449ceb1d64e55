// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Exits with 0 if this compiler and MLIR's agree on the identity of a trait.

#include "mlir/IR/MLIRContext.h"
#include "mlir/IR/OpDefinition.h"

int main() {
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  mlir::OperationName module("builtin.module", &context);
  return module.hasTrait<mlir::OpTrait::IsIsolatedFromAbove>() ? 0 : 1;
}
