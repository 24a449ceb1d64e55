// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// BufferDeallocationOpInterface: which of an op's results its block has to
/// free, in `ownership-based-buffer-deallocation`. An ownership is an `i1` that
/// says so at run time.
///
/// The model lets the pass take an op with unknown effects, and a terminator
/// that neither returns nor branches with buffers. The pass does not ask an op
/// whose buffers it can follow by itself: a region branch or its terminator, a
/// call, or a branch with effects, one successor and no results.

#ifndef MLIR_GRAFT_INTERFACES_BUFFERDEALLOCATION_H
#define MLIR_GRAFT_INTERFACES_BUFFERDEALLOCATION_H

#include "mlir-graft/Builder.h"
#include "mlir-graft/Interface.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

/// A running deallocation, at one op.
GRAFT_DEFINE_HANDLE(GraftDeallocator);

/// The ownership of a memref operand. Null if no one value has it.
GRAFT_API MlirValue graftDeallocatorGetOwnership(GraftDeallocator deallocator,
                                                 MlirValue buffer);

/// Only in `process`: the block is to free the memref `result` if `ownership`
/// is true, unless it passes that buffer on.
GRAFT_API void graftDeallocatorSetOwnership(GraftDeallocator deallocator,
                                            MlirValue result,
                                            MlirValue ownership);

/// Both callbacks are optional, and may only add ops.
typedef struct GraftBufferDeallocationModel {
  GRAFT_MODEL_HEADER;
  /// `builder` points after the op, or before a terminator. A result that gets
  /// no ownership is freed if the op's effects allocate it on the heap.
  /// Otherwise it is not, and is copied wherever its ownership is needed.
  /// Rejecting fails the pass.
  GraftError (*process)(void *userData, MlirOperation op,
                        GraftDeallocator deallocator, MlirRewriterBase builder,
                        GraftVerdict verdict);
  /// Builds the ownership of such a result in the place of that copy. Leaving
  /// `*ownership` null declines.
  GraftError (*materializeOwnership)(void *userData, MlirOperation op,
                                     MlirValue result,
                                     GraftDeallocator deallocator,
                                     MlirRewriterBase builder,
                                     MlirValue *ownership);
} GraftBufferDeallocationModel;

GRAFT_API GraftInterface graftInterfaceGetBufferDeallocation(void);

/// A null `model` takes the defaults.
GRAFT_API void graftOpDefinitionAddBufferDeallocation(
    GraftOpDefinition op, const GraftBufferDeallocationModel *model);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_BUFFERDEALLOCATION_H
