// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Helpers for tensors, memrefs and vectors.

#ifndef MLIR_GRAFT_SHAPED_H
#define MLIR_GRAFT_SHAPED_H

#include "mlir-graft/Builder.h"

GRAFT_BEGIN_DECLS

/// The type like `shaped` that holds `element`. `shaped` is a tensor, a memref,
/// a vector, or a shaped type of your own. Its encoding, layout, memory space
/// and scalable dimensions stay. Fails, without a diagnostic, if there is no
/// such type.
GRAFT_API GraftError graftShapedTypeGetWithElementType(MlirType shaped,
                                                       MlirType element,
                                                       MlirType *result);

/// The size of a dimension of a tensor, a memref or a vector. If the type has
/// it, it is in `*constant`, and `*value` is null. Otherwise `*value` is built
/// as by `graftBuildDim`, which fails for a scalable dimension.
GRAFT_API GraftError graftBuildSize(MlirRewriterBase builder,
                                    MlirLocation location, MlirValue shaped,
                                    intptr_t dimension, int64_t *constant,
                                    MlirValue *value);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_SHAPED_H
