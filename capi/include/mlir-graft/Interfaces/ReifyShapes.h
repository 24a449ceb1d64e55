// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// ReifyRankedShapedTypeOpInterface: the sizes of an op's results, in terms of
/// its operands.

#ifndef MLIR_GRAFT_INTERFACES_REIFYSHAPES_H
#define MLIR_GRAFT_INTERFACES_REIFYSHAPES_H

#include "mlir-graft/Builder.h"
#include "mlir-graft/Interface.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

/// A size for each dimension of each ranked result of one op: a constant, an
/// `index` value, or unknown. It is a callback's sink, in which all start
/// unknown, and the answer of a query.
GRAFT_DEFINE_HANDLE(GraftShapes);

typedef int32_t GraftSizeKind;
enum {
  GraftSizeUnknown = 0,
  GraftSizeConstant = 1,
  GraftSizeValue = 2,
};

GRAFT_API GraftShapes graftShapesCreate(void);
GRAFT_API void graftShapesDestroy(GraftShapes shapes);

/// A position out of range, a negative size, one that contradicts the result's
/// type, or a value that is no `index` fails the callback.
GRAFT_API void graftShapesSetConstant(GraftShapes shapes, intptr_t result,
                                      intptr_t dimension, int64_t size);
GRAFT_API void graftShapesSetValue(GraftShapes shapes, intptr_t result,
                                   intptr_t dimension, MlirValue size);

GRAFT_API intptr_t graftShapesGetNumResults(GraftShapes shapes);
/// -1 if there is no such result, or if it is not ranked.
GRAFT_API intptr_t graftShapesGetRank(GraftShapes shapes, intptr_t result);
/// Unknown for a position out of range.
GRAFT_API GraftSizeKind graftShapesGetKind(GraftShapes shapes, intptr_t result,
                                           intptr_t dimension);
/// -1, or null, for a size of another kind.
GRAFT_API int64_t graftShapesGetConstant(GraftShapes shapes, intptr_t result,
                                         intptr_t dimension);
GRAFT_API MlirValue graftShapesGetValue(GraftShapes shapes, intptr_t result,
                                        intptr_t dimension);

/// Any one callback is enough. A question goes to the callback of its own
/// level, or else to the narrowest there is. A callback declines by setting
/// nothing, and may leave out static dimensions. It may only add ops, through
/// `builder`; they are removed again unless its answer is used.
typedef struct GraftReifyShapesModel {
  GRAFT_MODEL_HEADER;
  GraftError (*reifyDimension)(void *userData, MlirOperation op,
                               MlirRewriterBase builder, intptr_t result,
                               intptr_t dimension, GraftShapes shapes);
  GraftError (*reifyShape)(void *userData, MlirOperation op,
                           MlirRewriterBase builder, intptr_t result,
                           GraftShapes shapes);
  GraftError (*reifyShapes)(void *userData, MlirOperation op,
                            MlirRewriterBase builder, GraftShapes shapes);
} GraftReifyShapesModel;

GRAFT_API GraftInterface graftInterfaceGetReifyShapes(void);

GRAFT_API void
graftOpDefinitionAddReifyShapes(GraftOpDefinition op,
                                const GraftReifyShapesModel *model);

/// These fill `shapes` with what was asked, and leave the rest unknown. New ops
/// go where `builder` points, or before `op` if `builder` is null. Without an
/// answer they succeed and leave the IR as it was. They fail for an op without
/// the interface (`GraftErrorUnsupported`), an "invalid result index" and an
/// "invalid dimension".
GRAFT_API GraftError graftOperationReifyDimension(MlirOperation op,
                                                  MlirRewriterBase builder,
                                                  intptr_t result,
                                                  intptr_t dimension,
                                                  GraftShapes shapes);
GRAFT_API GraftError graftOperationReifyShape(MlirOperation op,
                                              MlirRewriterBase builder,
                                              intptr_t result,
                                              GraftShapes shapes);
GRAFT_API GraftError graftOperationReifyShapes(MlirOperation op,
                                               MlirRewriterBase builder,
                                               GraftShapes shapes);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_REIFYSHAPES_H
