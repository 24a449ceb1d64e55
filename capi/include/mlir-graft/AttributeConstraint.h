// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// ODS's attribute constraints, with ODS's summaries. They are owned and
/// consumed as type constraints are.

#ifndef MLIR_GRAFT_ATTRIBUTECONSTRAINT_H
#define MLIR_GRAFT_ATTRIBUTECONSTRAINT_H

#include "mlir-graft/TypeConstraint.h"

GRAFT_BEGIN_DECLS

GRAFT_DEFINE_HANDLE(GraftAttributeConstraint);

/// The constraints that have no parameter. The comments give ODS's names.
typedef int32_t GraftAttributeKind;
enum {
  GraftAttributeAny = 0,             ///< AnyAttr
  GraftAttributeUnit = 1,            ///< UnitAttr, which is always optional
  GraftAttributeBool = 2,            ///< BoolAttr
  GraftAttributeInteger = 3,         ///< APIntAttr
  GraftAttributeIndex = 4,           ///< IndexAttr
  GraftAttributeF32 = 5,             ///< F32Attr
  GraftAttributeF64 = 6,             ///< F64Attr
  GraftAttributeString = 7,          ///< StrAttr
  GraftAttributeSymbolName = 8,      ///< SymbolNameAttr
  GraftAttributeSymbolRef = 9,       ///< SymbolRefAttr
  GraftAttributeFlatSymbolRef = 10,  ///< FlatSymbolRefAttr
  GraftAttributeType = 11,           ///< TypeAttr
  GraftAttributeArray = 12,          ///< ArrayAttr
  GraftAttributeDictionary = 13,     ///< DictionaryAttr
  GraftAttributeDenseBoolArray = 14, ///< DenseBoolArrayAttr
  GraftAttributeDenseI32Array = 15,  ///< DenseI32ArrayAttr
  GraftAttributeDenseI64Array = 16,  ///< DenseI64ArrayAttr
  GraftAttributeElements = 17,       ///< ElementsAttr
  GraftAttributeTyped = 18,          ///< TypedAttrInterface
  GraftAttributeAffineMap = 19,      ///< AffineMapAttr
  GraftAttributeLocation = 20,       ///< LocationAttr
  GraftAttributeDenseI8Array = 21,   ///< DenseI8ArrayAttr
  GraftAttributeDenseI16Array = 22,  ///< DenseI16ArrayAttr
  GraftAttributeDenseF32Array = 23,  ///< DenseF32ArrayAttr
  GraftAttributeDenseF64Array = 24,  ///< DenseF64ArrayAttr
  GraftAttributeFloat = 25,          ///< Builtin_FloatAttr, of any type
  GraftAttributeF16 = 26,            ///< FloatAttrBase<F16>
  GraftAttributeBF16 = 27,           ///< FloatAttrBase<BF16>
  GraftAttributeF80 = 28,            ///< FloatAttrBase<F80>
  GraftAttributeF128 = 29,           ///< FloatAttrBase<F128>
  GraftAttributeDenseResource = 30,  ///< Builtin_DenseResourceElementsAttr
  GraftAttributeIntegerSet = 31,     ///< IntegerSetAttr
};

/// What `ConfinedAttr` can add. `bound` is used by those that say so.
typedef int32_t GraftConfinement;
enum {
  GraftConfineIntMinValue = 0, ///< At least `bound`.
  GraftConfineIntMaxValue = 1, ///< At most `bound`.
  GraftConfineIntPositive = 2,
  GraftConfineIntNonNegative = 3,
  GraftConfineIntPowerOf2 = 4,
  GraftConfineArrayMinCount = 5, ///< At least `bound` elements.
  GraftConfineArrayMaxCount = 6, ///< At most `bound` elements.
  GraftConfineArrayCount = 7,    ///< Exactly `bound` elements.
};

typedef struct GraftAttributePredicateModel {
  GRAFT_MODEL_HEADER;
  /// Required. `*matches` starts as false.
  GraftError (*matches)(void *userData, MlirAttribute attribute, bool *matches);
} GraftAttributePredicateModel;

GRAFT_API GraftAttributeConstraint
graftAttributeConstraintCreate(GraftAttributeKind kind);

/// `I32Attr`, `I64Attr` and their like.
GRAFT_API GraftAttributeConstraint
graftAttributeConstraintCreateSignlessInteger(intptr_t width);

/// `SI32Attr` and its like.
GRAFT_API GraftAttributeConstraint
graftAttributeConstraintCreateSignedInteger(intptr_t width);

/// `UI32Attr` and its like.
GRAFT_API GraftAttributeConstraint
graftAttributeConstraintCreateUnsignedInteger(intptr_t width);

/// `IntEnumAttr`: a signless integer that is one of `count` cases. Enum.h has
/// the other enums.
GRAFT_API GraftAttributeConstraint graftAttributeConstraintCreateEnum(
    intptr_t width, intptr_t count, const MlirStringRef *keywords,
    const int64_t *values);

/// Every attribute of the same kind as `example`, as in
/// "#arith.overflow<none>", whatever its parameters.
GRAFT_API GraftAttributeConstraint graftAttributeConstraintCreateSameKindAs(
    MlirStringRef example, MlirStringRef summary);

/// `TypeAttrOf`.
GRAFT_API GraftAttributeConstraint
graftAttributeConstraintCreateTypeOf(GraftTypeConstraint type);

/// `TypedArrayAttrBase`.
GRAFT_API GraftAttributeConstraint
graftAttributeConstraintCreateArrayOf(GraftAttributeConstraint element);

/// `ConfinedAttr`. Nest it for several confinements.
GRAFT_API GraftAttributeConstraint graftAttributeConstraintCreateConfined(
    GraftAttributeConstraint base, GraftConfinement confinement, int64_t bound);

/// `AnyAttrOf` and `AllAttrOf`. Nest them for more than two.
GRAFT_API GraftAttributeConstraint graftAttributeConstraintCreateAnyOf(
    GraftAttributeConstraint first, GraftAttributeConstraint second);
GRAFT_API GraftAttributeConstraint graftAttributeConstraintCreateAllOf(
    GraftAttributeConstraint first, GraftAttributeConstraint second);

/// The attributes for which a callback says yes. Its answer must depend on the
/// attribute alone.
GRAFT_API GraftAttributeConstraint graftAttributeConstraintCreatePredicate(
    MlirStringRef summary, const GraftAttributePredicateModel *model);

/// `constraint` under another summary.
GRAFT_API GraftAttributeConstraint graftAttributeConstraintCreateWithSummary(
    GraftAttributeConstraint constraint, MlirStringRef summary);

GRAFT_API GraftAttributeConstraint
graftAttributeConstraintClone(GraftAttributeConstraint constraint);
GRAFT_API void
graftAttributeConstraintDestroy(GraftAttributeConstraint constraint);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_ATTRIBUTECONSTRAINT_H
