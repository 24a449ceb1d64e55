// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// SubsetOpInterface and its two kinds. An extraction's one result is a part of
/// its source tensor, unchanged. An insertion gives its destination tensor with
/// such a part replaced by its source, and that result is tied to the
/// destination or else is the first.
///
/// Passes hear where the part lies only from an op that is pure, and that has
/// no other tensor operand.

#ifndef MLIR_GRAFT_INTERFACES_SUBSET_H
#define MLIR_GRAFT_INTERFACES_SUBSET_H

#include "mlir-graft/Builder.h"
#include "mlir-graft/Interface.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

typedef int32_t GraftSubsetRelation;
enum {
  GraftSubsetsUnknown = 0,
  GraftSubsetsEquivalent = 1,
  GraftSubsetsDisjoint = 2,
};

/// Every callback is optional.
typedef struct GraftSubsetModel {
  GRAFT_MODEL_HEADER;
  /// The operands' positions. `*source` starts as 0. `*destination` starts as
  /// the only init of a destination-style op, or else as 1. An extraction has
  /// none.
  GraftError (*locateOperands)(void *userData, MlirOperation op,
                               intptr_t *source, intptr_t *destination);
  /// Appends an entry to each list for each dimension of the tensor, or nothing
  /// if the part is no such slice. By default, the op's offsets, sizes and
  /// strides, if it has that interface.
  GraftError (*getSlice)(void *userData, MlirOperation op,
                         GraftIndexList offsets, GraftIndexList sizes,
                         GraftIndexList strides);
  /// Compares the part with that of `other`, a subset op on the same tensor.
  /// `*relation` starts as unknown, which leaves it to their slices.
  GraftError (*compare)(void *userData, MlirOperation op, MlirOperation other,
                        GraftSubsetRelation *relation);
  /// Only for an insertion. Builds the part of the destination that the op
  /// replaces, with the type of the source, from any operand but the source.
  /// Leaving `*extracted` null declines.
  GraftError (*buildExtraction)(void *userData, MlirOperation op,
                                MlirRewriterBase builder, MlirValue *extracted);
} GraftSubsetModel;

GRAFT_API GraftInterface graftInterfaceGetSubset(void);
GRAFT_API GraftInterface graftInterfaceGetSubsetExtraction(void);
GRAFT_API GraftInterface graftInterfaceGetSubsetInsertion(void);

/// An op is at most one of the two. A null `model` takes all the defaults.
GRAFT_API void
graftOpDefinitionAddSubsetExtraction(GraftOpDefinition op,
                                     const GraftSubsetModel *model);
GRAFT_API void
graftOpDefinitionAddSubsetInsertion(GraftOpDefinition op,
                                    const GraftSubsetModel *model);

// The rest fail with `GraftErrorUnsupported` for an op without the interface.

/// `*destination` is null for an extraction.
GRAFT_API GraftError graftOperationGetSubsetOperands(MlirOperation op,
                                                     MlirValue *source,
                                                     MlirValue *destination);

/// Leaves the lists empty if the part is no slice.
GRAFT_API GraftError graftOperationGetSubsetSlice(MlirOperation op,
                                                  GraftIndexList offsets,
                                                  GraftIndexList sizes,
                                                  GraftIndexList strides);

/// Compares the parts of two ops as if they were of one tensor.
GRAFT_API GraftError graftOperationCompareSubsets(
    MlirOperation op, MlirOperation other, GraftSubsetRelation *relation);

/// The part that an insertion replaces, or null if it declines. New ops go
/// where `builder` points, or before `op` if `builder` is null.
GRAFT_API GraftError graftOperationBuildSubsetExtraction(
    MlirOperation op, MlirRewriterBase builder, MlirValue *extracted);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_SUBSET_H
