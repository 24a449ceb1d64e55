// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// ShapedDimOpInterface: the op's one `index` result is the size of a dimension
/// of an operand, as in `memref.dim`. It can then be an affine symbol.

#ifndef MLIR_GRAFT_INTERFACES_SHAPEDDIM_H
#define MLIR_GRAFT_INTERFACES_SHAPEDDIM_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/Lists.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

typedef struct GraftShapedDimModel {
  GRAFT_MODEL_HEADER;
  /// Optional. `*shaped` is the position of the measured operand, and starts as
  /// 0. Appends a constant or an operand to `dimension`, or nothing for
  /// operand 1.
  GraftError (*locateDimension)(void *userData, MlirOperation op,
                                intptr_t *shaped, GraftIndexList dimension);
} GraftShapedDimModel;

GRAFT_API GraftInterface graftInterfaceGetShapedDim(void);

/// A null `model` takes the defaults.
GRAFT_API void graftOpDefinitionAddShapedDim(GraftOpDefinition op,
                                             const GraftShapedDimModel *model);

/// Fills `dimension` with one entry. Fails with `GraftErrorUnsupported` for an
/// op without the interface.
GRAFT_API GraftError graftOperationGetShapedDim(MlirOperation op,
                                                MlirValue *shaped,
                                                GraftIndexList dimension);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_SHAPEDDIM_H
