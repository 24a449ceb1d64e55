// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// ODS's type constraints, with ODS's summaries.
///
/// A constraint belongs to no context. Every function that takes one consumes
/// it, apart from `Clone`, so constraints nest and are passed inline. A
/// constraint made from bad arguments makes the definition that uses it
/// invalid.

#ifndef MLIR_GRAFT_TYPECONSTRAINT_H
#define MLIR_GRAFT_TYPECONSTRAINT_H

#include "mlir-graft/Error.h"

GRAFT_BEGIN_DECLS

GRAFT_DEFINE_HANDLE(GraftTypeConstraint);

/// The constraints that have no parameter. The comments give ODS's names.
typedef int32_t GraftTypeKind;
enum {
  GraftTypeAny = 0,                         ///< AnyType
  GraftTypeInteger = 1,                     ///< AnyInteger
  GraftTypeSignlessInteger = 2,             ///< AnySignlessInteger
  GraftTypeSignedInteger = 3,               ///< AnySignedInteger
  GraftTypeUnsignedInteger = 4,             ///< AnyUnsignedInteger
  GraftTypeIndex = 5,                       ///< Index
  GraftTypeSignlessIntegerOrIndex = 6,      ///< AnySignlessIntegerOrIndex
  GraftTypeFloat = 7,                       ///< AnyFloat
  GraftTypeF16 = 8,                         ///< F16
  GraftTypeBF16 = 9,                        ///< BF16
  GraftTypeF32 = 10,                        ///< F32
  GraftTypeF64 = 11,                        ///< F64
  GraftTypeNone = 12,                       ///< NoneType
  GraftTypeFunction = 13,                   ///< FunctionType
  GraftTypeComplex = 14,                    ///< AnyComplex
  GraftTypeBoolLike = 15,                   ///< BoolLike
  GraftTypeSignlessIntegerLike = 16,        ///< SignlessIntegerLike
  GraftTypeSignlessIntegerOrIndexLike = 17, ///< SignlessIntegerOrIndexLike
  GraftTypeFloatLike = 18,                  ///< FloatLike
};

/// The types that hold elements.
typedef int32_t GraftContainerKind;
enum {
  GraftContainerShaped = 0,                 ///< ShapedContainerType
  GraftContainerTensor = 1,                 ///< TensorOf
  GraftContainerRankedTensor = 2,           ///< RankedTensorOf
  GraftContainerUnrankedTensor = 3,         ///< UnrankedTensorOf
  GraftContainerStaticShapeTensor = 4,      ///< StaticShapeTensorOf
  GraftContainerMemRef = 5,                 ///< MemRefOf
  GraftContainerUnrankedMemRef = 6,         ///< UnrankedMemRefOf
  GraftContainerRankedOrUnrankedMemRef = 7, ///< RankedOrUnrankedMemRefOf
  GraftContainerStaticShapeMemRef = 8,      ///< StaticShapeMemRefOf
  GraftContainerVector = 9,                 ///< VectorOfAnyRankOf
  GraftContainerComplex = 10,               ///< Complex
  GraftContainerTuple = 11,                 ///< TupleOf
};

typedef struct GraftTypePredicateModel {
  GRAFT_MODEL_HEADER;
  /// Required. `*matches` starts as false.
  GraftError (*matches)(void *userData, MlirType type, bool *matches);
} GraftTypePredicateModel;

GRAFT_API GraftTypeConstraint graftTypeConstraintCreate(GraftTypeKind kind);

/// `I<width>`, `SI<width>` and `UI<width>`.
GRAFT_API GraftTypeConstraint
graftTypeConstraintCreateSignlessInteger(intptr_t width);
GRAFT_API GraftTypeConstraint
graftTypeConstraintCreateSignedInteger(intptr_t width);
GRAFT_API GraftTypeConstraint
graftTypeConstraintCreateUnsignedInteger(intptr_t width);

/// The one type that `text` spells, as in "!llvm.ptr". Its dialect must be one
/// that the op's dialect depends on.
GRAFT_API GraftTypeConstraint
graftTypeConstraintCreateExact(MlirStringRef text);

/// Every type of the same kind as `example`, whatever its parameters.
GRAFT_API GraftTypeConstraint graftTypeConstraintCreateSameKindAs(
    MlirStringRef example, MlirStringRef summary);

/// A container whose elements meet `element`.
GRAFT_API GraftTypeConstraint graftTypeConstraintCreateContainer(
    GraftContainerKind kind, GraftTypeConstraint element);

/// The ranked types among `shaped` whose rank is in `[minimum, maximum]`.
/// `INTPTR_MAX` stands for no maximum.
GRAFT_API GraftTypeConstraint graftTypeConstraintCreateRanked(
    GraftTypeConstraint shaped, intptr_t minimum, intptr_t maximum);

/// `AnyTypeOf` and `AllOfType`. Nest them for more than two.
GRAFT_API GraftTypeConstraint graftTypeConstraintCreateAnyOf(
    GraftTypeConstraint first, GraftTypeConstraint second);
GRAFT_API GraftTypeConstraint graftTypeConstraintCreateAllOf(
    GraftTypeConstraint first, GraftTypeConstraint second);

/// The types for which a callback says yes. Its answer must depend on the type
/// alone, as a yes may be remembered. `summary` completes "operand #0 must be
/// ...".
GRAFT_API GraftTypeConstraint graftTypeConstraintCreatePredicate(
    MlirStringRef summary, const GraftTypePredicateModel *model);

/// `constraint` under another summary.
GRAFT_API GraftTypeConstraint graftTypeConstraintCreateWithSummary(
    GraftTypeConstraint constraint, MlirStringRef summary);

GRAFT_API GraftTypeConstraint
graftTypeConstraintClone(GraftTypeConstraint constraint);
GRAFT_API void graftTypeConstraintDestroy(GraftTypeConstraint constraint);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_TYPECONSTRAINT_H
