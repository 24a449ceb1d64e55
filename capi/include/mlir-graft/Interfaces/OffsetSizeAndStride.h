// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// OffsetSizeAndStrideOpInterface: an offset, a size and a stride for each
/// dimension, as in `tensor.extract_slice`.
///
/// The i64 dense arrays `static_offsets`, `static_sizes` and `static_strides`
/// hold the constants, and `mlirShapedTypeGetDynamicSize` in the place of each
/// value. The values are three variadic `index` operands in a row, so the op
/// has AttrSizedOperandSegments.

#ifndef MLIR_GRAFT_INTERFACES_OFFSETSIZEANDSTRIDE_H
#define MLIR_GRAFT_INTERFACES_OFFSETSIZEANDSTRIDE_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/Lists.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

typedef struct GraftOffsetSizeAndStrideModel {
  GRAFT_MODEL_HEADER;
  /// Optional. How many dimensions the op must describe. `*rank` starts as the
  /// length of `static_sizes`.
  GraftError (*getRank)(void *userData, MlirOperation op, intptr_t *rank);
} GraftOffsetSizeAndStrideModel;

GRAFT_API GraftInterface graftInterfaceGetOffsetSizeAndStride(void);

/// `start` operands come before the offsets, and none is optional or variadic.
/// It declares the three attributes, unless the op does. `model` may be null.
GRAFT_API void graftOpDefinitionAddOffsetSizeAndStride(
    GraftOpDefinition op, intptr_t start,
    const GraftOffsetSizeAndStrideModel *model);

/// Fails with `GraftErrorUnsupported` for an op without the interface.
GRAFT_API GraftError graftOperationGetOffsetsSizesAndStrides(
    MlirOperation op, GraftIndexList offsets, GraftIndexList sizes,
    GraftIndexList strides);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_OFFSETSIZEANDSTRIDE_H
