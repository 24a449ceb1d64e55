// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// TensorLikeType and BufferLikeType: types of your own that
/// `one-shot-bufferize` turns one into the other. An op's Bufferizable model
/// treats them as tensors and buffers, and allocates them with ops of its own.
///
/// MLIR neither analyses nor copies such a tensor. So an op may write to its
/// buffer only as the one user of a buffer that is new in the op's block, or
/// else the pass fails. So it does where an op of `scf`, `cf` or `arith` passes
/// one on.
///
/// Where such a tensor stays, as in a signature that is not bufferized, it and
/// its buffer must also be ShapedType, of one shape and element. If an op then
/// uses that buffer, it cannot be a memref.

#ifndef MLIR_GRAFT_INTERFACES_TENSORLIKE_H
#define MLIR_GRAFT_INTERFACES_TENSORLIKE_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/Kind.h"

GRAFT_BEGIN_DECLS

typedef struct GraftTensorLikeModel {
  GRAFT_MODEL_HEADER;
  /// Required. A memref type or another BufferLike one. If `*buffer` stays
  /// null, the type cannot be bufferized.
  GraftError (*getBufferType)(void *userData, MlirType type, MlirType *buffer);
  /// Optional. Whether a tensor of `type` can be in a `buffer` of any other
  /// type than that. `*compatible` starts as false.
  GraftError (*isCompatibleBuffer)(void *userData, MlirType type,
                                   MlirType buffer, bool *compatible);
} GraftTensorLikeModel;

GRAFT_API GraftInterface graftInterfaceGetTensorLike(void);
GRAFT_API GraftInterface graftInterfaceGetBufferLike(void);

/// Makes the `bufferization` dialect a dependency.
GRAFT_API void
graftKindDefinitionAddTensorLike(GraftKindDefinition kind,
                                 const GraftTensorLikeModel *model);

GRAFT_API void graftKindDefinitionAddBufferLike(GraftKindDefinition kind);

/// The type of the buffer under the pass's default options, or null. Fails with
/// `GraftErrorUnsupported` for a type that is not TensorLike, which a builtin
/// tensor is only once `bufferization` is loaded.
GRAFT_API GraftError graftTypeGetBufferType(MlirType type, MlirType *buffer);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_TENSORLIKE_H
