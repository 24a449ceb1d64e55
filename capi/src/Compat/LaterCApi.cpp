// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "llvm/Config/llvm-config.h"

#if LLVM_VERSION_MAJOR < 22

#include "LaterCApi.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Rewrite.h"
#include "mlir/IR/PatternMatch.h"

bool mlirOperationIsBeforeInBlock(MlirOperation op, MlirOperation other) {
  return unwrap(op)->isBeforeInBlock(unwrap(other));
}

MlirOperation
mlirRewriterBaseGetOperationAfterInsertion(MlirRewriterBase rewriter) {
  mlir::Block *block = unwrap(rewriter)->getInsertionBlock();
  mlir::Block::iterator next = unwrap(rewriter)->getInsertionPoint();
  return block && next != block->end() ? wrap(&*next) : MlirOperation{};
}

#endif
