// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The values that go in and out of compiled code: scalars and buffers.

#ifndef MLIR_GRAFT_NATIVEVALUES_H
#define MLIR_GRAFT_NATIVEVALUES_H

#include "mlir-graft/Error.h"

GRAFT_BEGIN_DECLS

/// A scalar crosses as one `int64_t`: an integer extended by its sign, a `bool`
/// as 0 or 1, or the bits of a float or of an address in its low end. MLIR's
/// signed and unsigned integers count as signless, and `index` as 64 bits. In a
/// buffer a `bool` takes a byte.
typedef int32_t GraftScalar;
enum {
  GraftScalarBool = 0,
  GraftScalarI8 = 1,
  GraftScalarI16 = 2,
  GraftScalarI32 = 3,
  GraftScalarI64 = 4,
  GraftScalarF16 = 5,
  GraftScalarBF16 = 6,
  GraftScalarF32 = 7,
  GraftScalarF64 = 8,
  GraftScalarPointer = 9,
};

/// The rank of what is no buffer, and of a memref type that has no rank.
enum { GRAFT_SCALAR_RANK = -1, GRAFT_ANY_RANK = -2 };

/// A list of arguments or of results. It keeps its first mistake, which a call
/// then reports, until it is cleared.
GRAFT_DEFINE_HANDLE(GraftNativeValues);

GRAFT_API GraftNativeValues graftNativeValuesCreate(void);
/// Frees the buffers that compiled code has allocated and returned in it.
GRAFT_API void graftNativeValuesDestroy(GraftNativeValues list);
/// Frees those buffers too.
GRAFT_API void graftNativeValuesClear(GraftNativeValues list);

GRAFT_API void graftNativeValuesAddScalar(GraftNativeValues list,
                                          GraftScalar kind, int64_t bits);

/// Appends a view of the `capacity` elements at `data`, which stay the
/// caller's. It has `rank` sizes, and as many strides, in elements and not
/// negative. With null `strides` it is dense, with the last dimension
/// innermost. A view that reaches beyond its capacity, or is not aligned, is a
/// mistake.
GRAFT_API void graftNativeValuesAddBuffer(GraftNativeValues list,
                                          GraftScalar element, void *data,
                                          intptr_t capacity, intptr_t rank,
                                          const int64_t *sizes,
                                          const int64_t *strides);

GRAFT_API intptr_t graftNativeValuesGetSize(GraftNativeValues list);

/// The kind of a scalar, or of a buffer's elements, and its rank.
GRAFT_API GraftError graftNativeValuesDescribe(GraftNativeValues list,
                                               intptr_t index,
                                               GraftScalar *kind,
                                               intptr_t *rank);

/// Fails unless it is a scalar of this kind.
GRAFT_API GraftError graftNativeValuesGetScalar(GraftNativeValues list,
                                                intptr_t index,
                                                GraftScalar kind,
                                                int64_t *bits);

/// The address of a buffer's first element. Fails unless it has such elements.
GRAFT_API GraftError graftNativeValuesGetData(GraftNativeValues list,
                                              intptr_t index,
                                              GraftScalar element,
                                              intptr_t *address);

GRAFT_API GraftError graftNativeValuesGetDimension(GraftNativeValues list,
                                                   intptr_t index,
                                                   intptr_t dimension,
                                                   int64_t *size,
                                                   int64_t *stride);

/// Copies the elements of a buffer, with the last dimension innermost, to
/// exactly `capacity` bytes.
GRAFT_API GraftError graftNativeValuesCopyTo(GraftNativeValues list,
                                             intptr_t index, intptr_t capacity,
                                             void *bytes);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_NATIVEVALUES_H
