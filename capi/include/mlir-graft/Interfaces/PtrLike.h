// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// PtrLikeTypeInterface: a type that holds an address, as a memref does. The
/// `ptr` dialect converts it to and from a bare pointer, and a memory space
/// cast takes it.

#ifndef MLIR_GRAFT_INTERFACES_PTRLIKE_H
#define MLIR_GRAFT_INTERFACES_PTRLIKE_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/Kind.h"

GRAFT_BEGIN_DECLS

typedef struct GraftPtrLikeModel {
  GRAFT_MODEL_HEADER;
  /// Required. `*memorySpace` and `*element` start as null, for the default
  /// space and an opaque pointer. `*hasMetadata` starts as true, and says that
  /// a value holds more than its address.
  GraftError (*describe)(void *userData, MlirType type,
                         MlirAttribute *memorySpace, MlirType *element,
                         bool *hasMetadata);
  /// Optional. The type like `type` with this memory space and element, either
  /// of which may be null. If `*clone` stays null there is none.
  GraftError (*clone)(void *userData, MlirType type, MlirAttribute memorySpace,
                      MlirType element, MlirType *clone);
} GraftPtrLikeModel;

GRAFT_API GraftInterface graftInterfaceGetPtrLike(void);

GRAFT_API void graftKindDefinitionAddPtrLike(GraftKindDefinition kind,
                                             const GraftPtrLikeModel *model);

// These fail with `GraftErrorUnsupported` for a type without the interface.

GRAFT_API GraftError graftTypeDescribePointer(MlirType type,
                                              MlirAttribute *memorySpace,
                                              MlirType *element,
                                              bool *hasMetadata);

/// The type like `type` in `memorySpace`, which may be null. `*result` is null
/// if there is none.
GRAFT_API GraftError graftTypeGetWithMemorySpace(MlirType type,
                                                 MlirAttribute memorySpace,
                                                 MlirType *result);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_PTRLIKE_H
