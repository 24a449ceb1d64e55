// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// BufferizableOpInterface: how `one-shot-bufferize` turns an op on tensors
/// into ops on buffers. Adding it loads the `bufferization` and `memref`
/// dialects.

#ifndef MLIR_GRAFT_INTERFACES_BUFFERIZABLE_H
#define MLIR_GRAFT_INTERFACES_BUFFERIZABLE_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/OpDefinition.h"
#include "mlir-graft/Rewriter.h"

GRAFT_BEGIN_DECLS

/// What the op will do to the buffer of one tensor operand. It starts as read.
/// The init of a destination-style op also starts as written, and has its tied
/// result as a definite, equivalent alias unless the callback adds another. A
/// terminator's operand that is given no alias may be any tensor that the
/// parent op defines and does not allocate.
GRAFT_DEFINE_HANDLE(GraftBufferUse);

GRAFT_API void graftBufferUseSetReads(GraftBufferUse use, bool reads);
GRAFT_API void graftBufferUseSetWrites(GraftBufferUse use, bool writes);
/// Forbids giving the op a copy.
GRAFT_API void graftBufferUseSetMustBeInPlace(GraftBufferUse use, bool inPlace);

/// Says that `value` may share the buffer. It is a tensor that the op defines,
/// or for a terminator also a result or a region argument of its parent.
/// `isEquivalent`: it is then the very same buffer, and not a part or a view of
/// it. `isDefinite`: it always shares it.
GRAFT_API void graftBufferUseAddAlias(GraftBufferUse use, MlirValue value,
                                      bool isEquivalent, bool isDefinite);

/// A running bufferization. What it builds goes where the callback's rewriter
/// points; in `getBufferType` it can build nothing.
GRAFT_DEFINE_HANDLE(GraftBufferizer);

/// The buffer of a tensor operand, and the type that any tensor's buffer will
/// have.
GRAFT_API GraftError graftBufferizerGetBuffer(GraftBufferizer bufferizer,
                                              MlirValue tensor,
                                              MlirValue *buffer);
GRAFT_API GraftError graftBufferizerGetBufferType(GraftBufferizer bufferizer,
                                                  MlirValue tensor,
                                                  MlirType *type);

/// A new buffer of the shape of `tensor`, which may be a result of the op, with
/// a copy of its contents if `copy` is set. It builds
/// `bufferization.alloc_tensor` and `bufferization.to_buffer`. The dynamic
/// sizes of a result come from the op's reified shapes.
GRAFT_API GraftError graftBufferizerAllocate(GraftBufferizer bufferizer,
                                             MlirValue tensor, bool copy,
                                             MlirValue *buffer);

/// The memref type of this shape, element type and memory space that any
/// strided buffer can be cast to. Null if `memref` is no memref type.
GRAFT_API MlirType graftMemRefTypeGetWithDynamicLayout(MlirType memref);

typedef struct GraftBufferizableModel {
  GRAFT_MODEL_HEADER;
  /// Required. Builds the ops on buffers, and appends one value to `results`
  /// for each of the op's: a buffer for a tensor. The library then replaces the
  /// op.
  GraftError (*bufferize)(void *userData, MlirOperation op,
                          GraftBufferizer bufferizer, MlirRewriterBase rewriter,
                          GraftValueList results, GraftVerdict verdict);
  /// Without this one or a destination, an operand may be written and may be
  /// any tensor that the op defines, unless the op allocates all of those.
  GraftError (*describeOperand)(void *userData, MlirOperation op,
                                intptr_t operand, GraftBufferUse use);
  /// About a tensor that the op defines. `*allocates` starts as false, and says
  /// that its buffer is a new one. `*isWritable` starts as true for a result.
  /// Without this one, only a result that is said to share an operand's buffer
  /// is writable.
  GraftError (*describeValue)(void *userData, MlirOperation op, MlirValue value,
                              bool *allocates, bool *isWritable);
  /// Leaving `*type` null takes MLIR's default: the type of an equivalent
  /// operand's buffer, or else one made from the options.
  GraftError (*getBufferType)(void *userData, MlirOperation op, MlirValue value,
                              GraftBufferizer bufferizer, MlirType *type);
  /// Whether the op reads each element of its operands before it writes the
  /// same element, and no other. `*elementwise` starts as false.
  GraftError (*isElementwise)(void *userData, MlirOperation op,
                              bool *elementwise);
} GraftBufferizableModel;

GRAFT_API GraftInterface graftInterfaceGetBufferizable(void);

GRAFT_API void
graftOpDefinitionAddBufferizable(GraftOpDefinition op,
                                 const GraftBufferizableModel *model);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_BUFFERIZABLE_H
