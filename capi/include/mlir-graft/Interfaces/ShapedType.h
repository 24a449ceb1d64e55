// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// ShapedType: a type with an element type and, if it is ranked, a shape. It
/// then meets the constraints and traits on shapes, and MLIR's
/// `mlirShapedType...` functions take it. A size is not negative, or is
/// `mlirShapedTypeGetDynamicSize`.

#ifndef MLIR_GRAFT_INTERFACES_SHAPEDTYPE_H
#define MLIR_GRAFT_INTERFACES_SHAPEDTYPE_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/Kind.h"
#include "mlir-graft/Lists.h"

GRAFT_BEGIN_DECLS

typedef struct GraftShapedTypeModel {
  GRAFT_MODEL_HEADER;
  /// Required. Sets `*element`, and appends constants to `shape` or else clears
  /// `*isRanked`.
  GraftError (*describe)(void *userData, MlirType type, MlirType *element,
                         GraftIndexList shape, bool *isRanked);
  /// Optional. The type like `type` with this element and shape. `isRanked` is
  /// 1 or 0. If `*clone` stays null there is none, and a pass that needs it
  /// fails.
  GraftError (*clone)(void *userData, MlirType type, MlirType element,
                      GraftIndexList shape, intptr_t isRanked, MlirType *clone);
} GraftShapedTypeModel;

GRAFT_API GraftInterface graftInterfaceGetShapedType(void);

GRAFT_API void
graftKindDefinitionAddShapedType(GraftKindDefinition kind,
                                 const GraftShapedTypeModel *model);

/// Makes a type shaped with no callback, by two parameters that have been
/// added: an i64 dense array, which is absent if the type is unranked, and a
/// type.
GRAFT_API void graftKindDefinitionSetShape(GraftKindDefinition kind,
                                           MlirStringRef shape,
                                           MlirStringRef element);

/// Describes any shaped type, and fails with `GraftErrorUnsupported` for
/// another. Unlike MLIR's functions, it returns the failure of a callback.
GRAFT_API GraftError graftTypeGetShape(MlirType type, MlirType *element,
                                       GraftIndexList shape, bool *isRanked);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_SHAPEDTYPE_H
