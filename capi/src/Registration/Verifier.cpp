// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Verifier.h"
#include "Runtime/Nesting.h"
#include "Runtime/Screening.h"
#include "Runtime/Trust.h"
#include "mlir-graft/Extension.h"

using namespace graft;

GraftError graftOperationVerify(MlirOperation op) {
  GRAFT_REQUIRE(op.ptr);
  Error error = verifyAllIn(unwrap(op));
  return error ? release(std::move(error))
               : graftOperationVerifyAttachedModels(op);
}

GraftError graftOperationGuardPrinting(MlirOperation op,
                                       MlirOpPrintingFlags flags) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(flags.ptr);
  OpPrintingFlags &options = *unwrap(flags);
  // This is the op that MLIR's printer verifies.
  Operation *root = unwrap(op);
  while (root->getParentOp() &&
         !(options.shouldUseLocalScope() &&
           root->hasTrait<OpTrait::IsIsolatedFromAbove>()))
    root = root->getParentOp();
  if (Error error = checkNesting(root))
    return release(std::move(error));
  SmallVector<Operation *> suspects;
  if (screenAllIn(root, suspects))
    options.printGenericOpForm();
  return graftSuccess();
}
