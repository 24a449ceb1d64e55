// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// BranchOpInterface: what a terminator passes to its successors. The op must
/// have no other use for an operand that it forwards.
///
/// Passes add and remove forwarded operands. So each successor needs a variadic
/// operand of its own, at whose end its selection ends. Of the stock passes,
/// only `sccp` is shown the model of an op that has too few of those.

#ifndef MLIR_GRAFT_INTERFACES_BRANCH_H
#define MLIR_GRAFT_INTERFACES_BRANCH_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/Lists.h"
#include "mlir-graft/OpDefinition.h"
#include "mlir-graft/Selection.h"

GRAFT_BEGIN_DECLS

/// Every callback is optional.
typedef struct GraftBranchModel {
  GRAFT_MODEL_HEADER;
  /// The successor's first `*numProduced` arguments, at first 0, are made by
  /// the op itself, and the rest come from `forwarded`. That starts as all
  /// operands if the op has one successor, and otherwise as none.
  GraftError (*getSuccessorOperands)(void *userData, MlirOperation op,
                                     intptr_t successor,
                                     GraftSelection forwarded,
                                     intptr_t *numProduced);
  /// `constants` has an entry for each operand, which is null if its value is
  /// not known. `*successor` starts as -1, for unknown, or as 0 if there is
  /// only one.
  GraftError (*getTakenSuccessor)(void *userData, MlirOperation op,
                                  GraftAttributeList constants,
                                  intptr_t *successor);
  /// Asked only about unequal types. `*compatible` starts as false.
  GraftError (*areTypesCompatible)(void *userData, MlirOperation op,
                                   MlirType operand, MlirType argument,
                                   bool *compatible);
} GraftBranchModel;

GRAFT_API GraftInterface graftInterfaceGetBranch(void);

/// A null `model` takes all the defaults.
GRAFT_API void graftOpDefinitionAddBranch(GraftOpDefinition op,
                                          const GraftBranchModel *model);

/// Fills `values` with one entry for each argument of the successor, which is
/// null for a produced one. Fails with `GraftErrorUnsupported` for an op
/// without the interface.
GRAFT_API GraftError graftOperationGetSuccessorOperands(MlirOperation op,
                                                        intptr_t successor,
                                                        GraftValueList values);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_BRANCH_H
