// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// DataLayoutTypeInterface: the size and the alignment of a type.
///
/// A buffer of a type without a layout is never moved to the stack. Any other
/// pass that needs that layout fails with an error.

#ifndef MLIR_GRAFT_INTERFACES_DATALAYOUT_H
#define MLIR_GRAFT_INTERFACES_DATALAYOUT_H

#include "mlir-graft/Kind.h"

GRAFT_BEGIN_DECLS

/// The rules in force at some op: MLIR's defaults, and the `dlti.dl_spec` of
/// the ops around it. It caches its answers, so only one thread may use it.
GRAFT_DEFINE_HANDLE(GraftDataLayout);

/// The rules at `op`, which must outlive them. Null for a null op.
GRAFT_API GraftDataLayout graftDataLayoutCreate(MlirOperation op);
GRAFT_API void graftDataLayoutDestroy(GraftDataLayout layout);

/// The layout of any type, a C++ one too. Alignments are in bytes. Fails with
/// `GraftErrorUnsupported` for a type without a fixed layout, such as a tensor
/// or a scalable vector.
GRAFT_API GraftError graftDataLayoutQuery(GraftDataLayout layout, MlirType type,
                                          intptr_t *sizeInBits,
                                          intptr_t *alignment,
                                          intptr_t *preferredAlignment);

typedef struct GraftDataLayoutModel {
  GRAFT_MODEL_HEADER;
  /// Required. `layout` answers for the types that `type` is made of.
  /// Alignments are in bytes, and powers of two. `*sizeInBits` starts as -1,
  /// which says that this type has no layout. `*alignment` starts as 1.
  /// `*preferredAlignment` starts as 0, which stands for `*alignment`.
  GraftError (*getLayout)(void *userData, MlirType type, GraftDataLayout layout,
                          intptr_t *sizeInBits, intptr_t *alignment,
                          intptr_t *preferredAlignment);
} GraftDataLayoutModel;

GRAFT_API void
graftKindDefinitionAddDataLayout(GraftKindDefinition kind,
                                 const GraftDataLayoutModel *model);

/// One layout for every type of the kind, with no callback. `alignment` is in
/// bytes, and a power of two.
GRAFT_API void graftKindDefinitionSetDataLayout(GraftKindDefinition kind,
                                                intptr_t sizeInBits,
                                                intptr_t alignment);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_DATALAYOUT_H
