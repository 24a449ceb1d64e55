// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! ODS's attribute constraints, with ODS's summaries.
//!
//! ```
//! # let context = mlir_graft::melior::Context::new();
//! use mlir_graft::{ContextExt, Dialect, Op, attributes};
//!
//! let wait = Op::new("wait").attribute("cycles", attributes::I32.positive());
//! Dialect::new("calc").op(wait.format("$cycles attr-dict")).load(&context)?;
//!
//! assert!(context.parse_module("calc.wait 3").is_ok());
//! assert!(context.parse_module("calc.wait 0").is_err());
//! # Ok::<(), mlir_graft::Error>(())
//! ```

use crate::{
    Answer, Enumeration, Interface, TypeConstraint,
    callback::{Model, answer, model},
    constraint::{Source, constants},
    ffi::*,
};
use melior::ir::Attribute;

/// What an attribute must be. Constants and functions in this module make them.
#[derive(Clone)]
#[must_use]
pub struct AttributeConstraint(Source<GraftAttributeConstraint>);

impl AttributeConstraint {
    unsafe fn own(raw: GraftAttributeConstraint) -> Self {
        Self(unsafe {
            Source::shared(
                raw,
                graftAttributeConstraintClone,
                graftAttributeConstraintDestroy,
            )
        })
    }

    pub(crate) fn create(&self) -> GraftAttributeConstraint {
        self.0.create()
    }

    /// What meets this constraint or `other`.
    pub fn or(self, other: Self) -> Self {
        unsafe {
            Self::own(graftAttributeConstraintCreateAnyOf(
                self.create(),
                other.create(),
            ))
        }
    }

    /// What meets both this constraint and `other`.
    pub fn and(self, other: Self) -> Self {
        unsafe {
            Self::own(graftAttributeConstraintCreateAllOf(
                self.create(),
                other.create(),
            ))
        }
    }

    /// Gives the constraint the words by which errors describe it.
    pub fn with_summary(self, summary: &str) -> Self {
        unsafe {
            Self::own(graftAttributeConstraintCreateWithSummary(
                self.create(),
                string(summary),
            ))
        }
    }

    fn confined(self, confinement: GraftConfinement, bound: i64) -> Self {
        unsafe {
            Self::own(graftAttributeConstraintCreateConfined(
                self.create(),
                confinement,
                bound,
            ))
        }
    }

    /// `IntMinValue`: an integer of at least `bound`.
    pub fn at_least(self, bound: i64) -> Self {
        self.confined(GraftConfineIntMinValue, bound)
    }

    /// `IntMaxValue`: an integer of at most `bound`.
    pub fn at_most(self, bound: i64) -> Self {
        self.confined(GraftConfineIntMaxValue, bound)
    }

    /// `IntPositive`: an integer above zero.
    pub fn positive(self) -> Self {
        self.confined(GraftConfineIntPositive, 0)
    }

    /// `IntNonNegative`: an integer of zero or more.
    pub fn non_negative(self) -> Self {
        self.confined(GraftConfineIntNonNegative, 0)
    }

    /// `IntPowerOf2`: an integer that is a power of two.
    pub fn power_of_two(self) -> Self {
        self.confined(GraftConfineIntPowerOf2, 0)
    }

    /// `ArrayMinCount`: an array of at least `count` elements.
    pub fn min_count(self, count: usize) -> Self {
        self.confined(GraftConfineArrayMinCount, signed(count) as i64)
    }

    /// `ArrayMaxCount`: an array of at most `count` elements.
    pub fn max_count(self, count: usize) -> Self {
        self.confined(GraftConfineArrayMaxCount, signed(count) as i64)
    }

    /// `ArrayCount`: an array of exactly `count` elements.
    pub fn count(self, count: usize) -> Self {
        self.confined(GraftConfineArrayCount, signed(count) as i64)
    }
}

model!(PredicateModel for GraftAttributePredicateModel {
    matches(subject: MlirAttribute, matches: *mut bool);
});

/// The result must be passed to the library.
pub(crate) fn predicate_model<A: Answer<bool>>(
    matches: impl Fn(Attribute) -> A + Send + Sync + 'static,
) -> GraftAttributePredicateModel {
    let model = PredicateModel {
        matches: Some(Box::new(move |subject, out| unsafe {
            answer(out, matches(Attribute::from_raw(subject)))
        })),
    };
    model.into_raw()
}

/// The attributes for which `matches` says yes. Its answer must depend on the
/// attribute alone.
pub fn predicate<A: Answer<bool>>(
    summary: &str,
    matches: impl Fn(Attribute) -> A + Send + Sync + 'static,
) -> AttributeConstraint {
    unsafe {
        AttributeConstraint::own(graftAttributeConstraintCreatePredicate(
            string(summary),
            &predicate_model(matches),
        ))
    }
}

/// Every attribute of the same kind as the one that `example` spells, whatever
/// its parameters.
pub fn same_kind_as(example: &str, summary: &str) -> AttributeConstraint {
    unsafe {
        AttributeConstraint::own(graftAttributeConstraintCreateSameKindAs(
            string(example),
            string(summary),
        ))
    }
}

/// Every attribute of the kind with this full name, as in `arith.overflow`. Its
/// dialect must be the op's own, or one that that depends on.
pub fn kind(name: &str) -> AttributeConstraint {
    unsafe { AttributeConstraint::own(graftAttributeConstraintCreateKind(string(name))) }
}

/// Every attribute that has an interface, of your own or of MLIR's. The dialect that
/// declares it must be the op's own, or one that that depends on.
pub fn interface(interface: Interface) -> AttributeConstraint {
    unsafe { AttributeConstraint::own(graftAttributeConstraintCreateInterface(interface.to_raw())) }
}

/// An integer attribute whose type is signless and this wide.
pub fn signless_integer(width: usize) -> AttributeConstraint {
    unsafe {
        AttributeConstraint::own(graftAttributeConstraintCreateSignlessInteger(signed(width)))
    }
}

/// An integer attribute whose type is signed and this wide, as ODS's `SI32Attr`.
pub fn signed_integer(width: usize) -> AttributeConstraint {
    unsafe { AttributeConstraint::own(graftAttributeConstraintCreateSignedInteger(signed(width))) }
}

/// An integer attribute whose type is unsigned and this wide, as ODS's `UI32Attr`.
pub fn unsigned_integer(width: usize) -> AttributeConstraint {
    unsafe {
        AttributeConstraint::own(graftAttributeConstraintCreateUnsignedInteger(signed(width)))
    }
}

/// An enum or a bit enum as a signless integer, as ODS's `I32EnumAttr` and
/// `I32BitEnumAttr`. On a parameter, it is an `EnumParameter`.
pub fn from_enum(enumeration: &Enumeration) -> AttributeConstraint {
    unsafe {
        AttributeConstraint::own(graftAttributeConstraintCreateFromEnum(enumeration.to_raw()))
    }
}

/// ODS's `IntEnumAttr`: a signless integer that is one of the cases, each a
/// keyword and a value.
pub fn int_enum<'k>(
    width: usize,
    cases: impl IntoIterator<Item = (&'k str, i64)>,
) -> AttributeConstraint {
    let (keywords, values): (Vec<_>, Vec<_>) = cases
        .into_iter()
        .map(|(keyword, value)| (string(keyword), value))
        .unzip();
    unsafe {
        AttributeConstraint::own(graftAttributeConstraintCreateEnum(
            signed(width),
            signed(values.len()),
            keywords.as_ptr(),
            values.as_ptr(),
        ))
    }
}

/// Another name for [`int_enum`].
#[deprecated(since = "0.2.0", note = "use `int_enum`")]
pub fn enumeration<'k>(
    width: usize,
    cases: impl IntoIterator<Item = (&'k str, i64)>,
) -> AttributeConstraint {
    int_enum(width, cases)
}

/// ODS's `TypeAttrOf`.
pub fn type_of(constraint: TypeConstraint) -> AttributeConstraint {
    unsafe { AttributeConstraint::own(graftAttributeConstraintCreateTypeOf(constraint.create())) }
}

/// ODS's `TypedArrayAttrBase`.
pub fn array_of(element: AttributeConstraint) -> AttributeConstraint {
    unsafe { AttributeConstraint::own(graftAttributeConstraintCreateArrayOf(element.create())) }
}

constants! { AttributeConstraint:
    ANY = "AnyAttr", graftAttributeConstraintCreate(GraftAttributeAny);
    UNIT = "UnitAttr", graftAttributeConstraintCreate(GraftAttributeUnit);
    BOOL = "BoolAttr", graftAttributeConstraintCreate(GraftAttributeBool);
    INTEGER = "APIntAttr", graftAttributeConstraintCreate(GraftAttributeInteger);
    INDEX = "IndexAttr", graftAttributeConstraintCreate(GraftAttributeIndex);
    FLOAT = "Builtin_FloatAttr", graftAttributeConstraintCreate(GraftAttributeFloat);
    F16 = "FloatAttrBase<F16>", graftAttributeConstraintCreate(GraftAttributeF16);
    BF16 = "FloatAttrBase<BF16>", graftAttributeConstraintCreate(GraftAttributeBF16);
    F32 = "F32Attr", graftAttributeConstraintCreate(GraftAttributeF32);
    F64 = "F64Attr", graftAttributeConstraintCreate(GraftAttributeF64);
    F80 = "FloatAttrBase<F80>", graftAttributeConstraintCreate(GraftAttributeF80);
    F128 = "FloatAttrBase<F128>", graftAttributeConstraintCreate(GraftAttributeF128);
    STRING = "StrAttr", graftAttributeConstraintCreate(GraftAttributeString);
    SYMBOL_NAME = "SymbolNameAttr", graftAttributeConstraintCreate(GraftAttributeSymbolName);
    SYMBOL_REF = "SymbolRefAttr", graftAttributeConstraintCreate(GraftAttributeSymbolRef);
    FLAT_SYMBOL_REF = "FlatSymbolRefAttr", graftAttributeConstraintCreate(GraftAttributeFlatSymbolRef);
    TYPE = "TypeAttr", graftAttributeConstraintCreate(GraftAttributeType);
    ARRAY = "ArrayAttr", graftAttributeConstraintCreate(GraftAttributeArray);
    DICTIONARY = "DictionaryAttr", graftAttributeConstraintCreate(GraftAttributeDictionary);
    DENSE_BOOL_ARRAY = "DenseBoolArrayAttr", graftAttributeConstraintCreate(GraftAttributeDenseBoolArray);
    DENSE_I8_ARRAY = "DenseI8ArrayAttr", graftAttributeConstraintCreate(GraftAttributeDenseI8Array);
    DENSE_I16_ARRAY = "DenseI16ArrayAttr", graftAttributeConstraintCreate(GraftAttributeDenseI16Array);
    DENSE_I32_ARRAY = "DenseI32ArrayAttr", graftAttributeConstraintCreate(GraftAttributeDenseI32Array);
    DENSE_I64_ARRAY = "DenseI64ArrayAttr", graftAttributeConstraintCreate(GraftAttributeDenseI64Array);
    DENSE_F32_ARRAY = "DenseF32ArrayAttr", graftAttributeConstraintCreate(GraftAttributeDenseF32Array);
    DENSE_F64_ARRAY = "DenseF64ArrayAttr", graftAttributeConstraintCreate(GraftAttributeDenseF64Array);
    DENSE_RESOURCE = "Builtin_DenseResourceElementsAttr", graftAttributeConstraintCreate(GraftAttributeDenseResource);
    ELEMENTS = "ElementsAttr", graftAttributeConstraintCreate(GraftAttributeElements);
    TYPED = "TypedAttrInterface", graftAttributeConstraintCreate(GraftAttributeTyped);
    AFFINE_MAP = "AffineMapAttr", graftAttributeConstraintCreate(GraftAttributeAffineMap);
    INTEGER_SET = "IntegerSetAttr", graftAttributeConstraintCreate(GraftAttributeIntegerSet);
    LOCATION = "LocationAttr", graftAttributeConstraintCreate(GraftAttributeLocation);
    I8 = "I8Attr", graftAttributeConstraintCreateSignlessInteger(8);
    I16 = "I16Attr", graftAttributeConstraintCreateSignlessInteger(16);
    I32 = "I32Attr", graftAttributeConstraintCreateSignlessInteger(32);
    I64 = "I64Attr", graftAttributeConstraintCreateSignlessInteger(64);
}
