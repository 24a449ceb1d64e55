// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// InferShapedTypeOpInterface: the shapes of an op's results, as far as they
/// are static, and as tensors of sizes at run time.

#ifndef MLIR_GRAFT_INTERFACES_INFERSHAPEDTYPE_H
#define MLIR_GRAFT_INTERFACES_INFERSHAPEDTYPE_H

#include "mlir-graft/Adaptor.h"
#include "mlir-graft/Builder.h"
#include "mlir-graft/Interface.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

/// What is known of each result's type, in order. The element type and the
/// encoding may be null.
GRAFT_DEFINE_HANDLE(GraftShapeComponents);

GRAFT_API GraftShapeComponents graftShapeComponentsCreate(void);
GRAFT_API void graftShapeComponentsDestroy(GraftShapeComponents components);

/// A dynamic size is `mlirShapedTypeGetDynamicSize()`.
GRAFT_API void graftShapeComponentsAppendRanked(GraftShapeComponents components,
                                                intptr_t rank,
                                                const int64_t *sizes,
                                                MlirType elementType,
                                                MlirAttribute encoding);
GRAFT_API void
graftShapeComponentsAppendUnranked(GraftShapeComponents components,
                                   MlirType elementType);

GRAFT_API intptr_t graftShapeComponentsGetSize(GraftShapeComponents components);
/// -1 for an unranked result, and for one out of range.
GRAFT_API intptr_t graftShapeComponentsGetRank(GraftShapeComponents components,
                                               intptr_t result);
/// Dynamic for a position out of range.
GRAFT_API int64_t graftShapeComponentsGetDimension(
    GraftShapeComponents components, intptr_t result, intptr_t dimension);
GRAFT_API MlirType graftShapeComponentsGetElementType(
    GraftShapeComponents components, intptr_t result);
GRAFT_API MlirAttribute graftShapeComponentsGetEncoding(
    GraftShapeComponents components, intptr_t result);

/// At least one callback is needed. Each declines by appending nothing.
typedef struct GraftInferShapedTypeModel {
  GRAFT_MODEL_HEADER;
  /// May also reject the operands, through `verdict`.
  GraftError (*inferComponents)(void *userData, GraftAdaptor adaptor,
                                GraftShapeComponents components,
                                GraftVerdict verdict);
  /// Appends one `tensor<Nxindex>` of sizes for each result. It computes them
  /// from `operands`, which stand in for the op's own. What it built is removed
  /// if it declines.
  GraftError (*reifyShapeTensors)(void *userData, MlirOperation op,
                                  MlirRewriterBase builder,
                                  GraftValueList operands,
                                  GraftValueList shapes);
} GraftInferShapedTypeModel;

GRAFT_API GraftInterface graftInterfaceGetInferShapedType(void);

GRAFT_API void
graftOpDefinitionAddInferShapedType(GraftOpDefinition op,
                                    const GraftInferShapedTypeModel *model);

/// These leave their list empty if the op declines, and fail with
/// `GraftErrorUnsupported` if it does not have the interface. `builder` is as
/// in ReifyShapes.h.
GRAFT_API GraftError graftOperationInferShapeComponents(
    MlirOperation op, GraftShapeComponents components);
GRAFT_API GraftError graftOperationReifyShapeTensors(MlirOperation op,
                                                     MlirRewriterBase builder,
                                                     GraftValueList shapes);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_INFERSHAPEDTYPE_H
