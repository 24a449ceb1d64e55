// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Dense elements and resources, from and to the caller's buffers.
///
/// A buffer has the elements in row-major order and the machine's byte order.
/// Each takes its width rounded up to whole bytes: an `i1` takes one, which is
/// 0 or 1, an `index` 8, and a complex number those of its two parts.

#ifndef MLIR_GRAFT_ELEMENTS_H
#define MLIR_GRAFT_ELEMENTS_H

#include "mlir-graft/Error.h"

GRAFT_BEGIN_DECLS

/// `dense<...>` of a static tensor or vector type. It copies the buffer once,
/// and the context keeps that copy for as long as it lives.
GRAFT_API GraftError graftDenseElementsAttrGet(MlirType type, intptr_t size,
                                               const void *bytes,
                                               MlirAttribute *attribute);

/// `dense_resource<name>`, whose bytes are printed after the module and not in
/// it. It copies the buffer once, and does not hash it. A name that is taken
/// gets a suffix.
GRAFT_API GraftError graftDenseResourceAttrGet(MlirType type,
                                               MlirStringRef name,
                                               intptr_t size, const void *bytes,
                                               MlirAttribute *attribute);

/// The element type of dense elements, a dense resource or a dense array, and
/// the bytes of a buffer for all its elements. Fails for any other attribute,
/// and for a resource whose bytes are missing or do not fit its type.
GRAFT_API GraftError graftElementsAttrGetLayout(MlirAttribute attribute,
                                                MlirType *element,
                                                intptr_t *size);

/// Fills a buffer of exactly that size. A splat is repeated.
GRAFT_API GraftError graftElementsAttrCopyTo(MlirAttribute attribute,
                                             intptr_t size, void *bytes);

/// The elements' bytes, not copied, which live as long as the context. Null if
/// MLIR stores them otherwise, as for a splat or `dense` of `i1`, where there
/// are none, and where `graftElementsAttrGetLayout` fails.
GRAFT_API const void *graftElementsAttrGetBytes(MlirAttribute attribute);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_ELEMENTS_H
