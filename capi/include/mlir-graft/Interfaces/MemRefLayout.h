// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// MemRefLayoutAttrInterface: an attribute that is the layout of a memref, as
/// in `memref<4x4xf32, #tile.transposed>`. Its strides follow from its map.

#ifndef MLIR_GRAFT_INTERFACES_MEMREFLAYOUT_H
#define MLIR_GRAFT_INTERFACES_MEMREFLAYOUT_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/Kind.h"
#include "mlir-graft/Lists.h"

GRAFT_BEGIN_DECLS

typedef struct GraftMemRefLayoutModel {
  GRAFT_MODEL_HEADER;
  /// Required. Sets `*map` to an affine map attribute, from the memref's
  /// indices to positions in memory.
  GraftError (*getAffineMap)(void *userData, MlirAttribute layout,
                             MlirAttribute *map);
  /// Optional. Runs for each memref type, once the map fits its rank. `shape`
  /// has constants.
  GraftError (*verify)(void *userData, MlirAttribute layout,
                       GraftIndexList shape, GraftVerdict verdict);
} GraftMemRefLayoutModel;

GRAFT_API GraftInterface graftInterfaceGetMemRefLayout(void);

GRAFT_API void
graftKindDefinitionAddMemRefLayout(GraftKindDefinition kind,
                                   const GraftMemRefLayoutModel *model);

/// The affine map attribute of any layout. Fails with `GraftErrorUnsupported`
/// for an attribute that is none.
GRAFT_API GraftError graftAttributeGetLayoutMap(MlirAttribute layout,
                                                MlirAttribute *map);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_MEMREFLAYOUT_H
