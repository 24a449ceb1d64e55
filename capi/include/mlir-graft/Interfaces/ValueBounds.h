// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// ValueBoundsOpInterface: affine bounds on `index` values and on sizes, in
/// terms of other values.

#ifndef MLIR_GRAFT_INTERFACES_VALUEBOUNDS_H
#define MLIR_GRAFT_INTERFACES_VALUEBOUNDS_H

#include "mlir-c/AffineExpr.h"
#include "mlir-graft/Interface.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

/// The constraints of a running analysis, and the one value or size that a
/// callback is to bound.
GRAFT_DEFINE_HANDLE(GraftBounds);

typedef int32_t GraftComparison;
enum {
  GraftLess = 0,
  GraftLessOrEqual = 1,
  GraftEqual = 2,
  GraftGreaterOrEqual = 3,
  GraftGreater = 4,
};

/// Where a function takes a `dimension`, this stands for an `index` value
/// itself.
#define GRAFT_NO_DIMENSION (-1)

/// The expression for an `index` value, or for a size of a shaped one. Combine
/// them with MLIR's `mlirAffine...ExprGet` functions. Any other value fails the
/// callback, and gives the constant 0.
GRAFT_API MlirAffineExpr graftBoundsGetExpression(GraftBounds bounds,
                                                  MlirValue value,
                                                  intptr_t dimension);

/// States that the value or size at hand compares so to `expression`. Bounds
/// take effect once the callback has succeeded.
GRAFT_API void graftBoundsAdd(GraftBounds bounds, GraftComparison comparison,
                              MlirAffineExpr expression);

/// MLIR's `populateAndCompare`, on one dimension of both values: true only if
/// the comparison is proved.
GRAFT_API bool graftBoundsProve(GraftBounds bounds, MlirValue lhs,
                                GraftComparison comparison, MlirValue rhs,
                                intptr_t dimension);

/// At least one callback is needed. `value` is a result of the op, or an
/// argument of a block in its regions.
typedef struct GraftValueBoundsModel {
  GRAFT_MODEL_HEADER;
  GraftError (*boundIndex)(void *userData, MlirOperation op, MlirValue value,
                           GraftBounds bounds);
  GraftError (*boundSize)(void *userData, MlirOperation op, MlirValue value,
                          intptr_t dimension, GraftBounds bounds);
} GraftValueBoundsModel;

GRAFT_API GraftInterface graftInterfaceGetValueBounds(void);

GRAFT_API void
graftOpDefinitionAddValueBounds(GraftOpDefinition op,
                                const GraftValueBoundsModel *model);

/// Finds a constant to which a value or a size compares so. Sets `*found` to
/// false if there is none.
GRAFT_API GraftError graftValueComputeBound(MlirValue value, intptr_t dimension,
                                            GraftComparison comparison,
                                            int64_t *bound, bool *found);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_VALUEBOUNDS_H
