// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! ODS's type constraints, with ODS's summaries.
//!
//! ```
//! # let context = mlir_graft::melior::Context::new();
//! use mlir_graft::{ContextExt, Dialect, Op, types};
//!
//! let small = types::I8.or(types::I16).with_summary("a small integer");
//! Dialect::new("calc").op(Op::new("make").result("output", small)).load(&context)?;
//!
//! assert!(context.parse_module(r#"%0 = "calc.make"() : () -> i8"#).is_ok());
//! assert!(context.parse_module(r#"%0 = "calc.make"() : () -> i32"#).is_err());
//! # Ok::<(), mlir_graft::Error>(())
//! ```

use crate::{
    Answer, Interface,
    callback::{Model, answer, model},
    constraint::{Source, constants},
    ffi::*,
};
use melior::ir::Type;
use std::ops::RangeBounds;

/// What the type of an operand or a result must be. Constants and functions in this module make them.
#[derive(Clone)]
#[must_use]
pub struct TypeConstraint(Source<GraftTypeConstraint>);

impl TypeConstraint {
    unsafe fn own(raw: GraftTypeConstraint) -> Self {
        Self(unsafe { Source::shared(raw, graftTypeConstraintClone, graftTypeConstraintDestroy) })
    }

    pub(crate) fn create(&self) -> GraftTypeConstraint {
        self.0.create()
    }

    /// What meets this constraint or `other`.
    pub fn or(self, other: Self) -> Self {
        unsafe {
            Self::own(graftTypeConstraintCreateAnyOf(
                self.create(),
                other.create(),
            ))
        }
    }

    /// What meets both this constraint and `other`.
    pub fn and(self, other: Self) -> Self {
        unsafe {
            Self::own(graftTypeConstraintCreateAllOf(
                self.create(),
                other.create(),
            ))
        }
    }

    /// Gives the constraint the words by which errors describe it.
    pub fn with_summary(self, summary: &str) -> Self {
        unsafe {
            Self::own(graftTypeConstraintCreateWithSummary(
                self.create(),
                string(summary),
            ))
        }
    }

    /// The ranked types that meet this constraint and have such a rank.
    pub fn with_rank(self, rank: impl RangeBounds<usize>) -> Self {
        let (minimum, maximum) = limits(rank);
        unsafe {
            Self::own(graftTypeConstraintCreateRanked(
                self.create(),
                minimum,
                maximum,
            ))
        }
    }
}

model!(PredicateModel for GraftTypePredicateModel {
    matches(subject: MlirType, matches: *mut bool);
});

/// The result must be passed to the library.
pub(crate) fn predicate_model<A: Answer<bool>>(
    matches: impl Fn(Type) -> A + Send + Sync + 'static,
) -> GraftTypePredicateModel {
    let model = PredicateModel {
        matches: Some(Box::new(move |subject, out| unsafe {
            answer(out, matches(Type::from_raw(subject)))
        })),
    };
    model.into_raw()
}

/// The types for which `matches` says yes. Its answer must depend on the
/// type alone.
pub fn predicate<A: Answer<bool>>(
    summary: &str,
    matches: impl Fn(Type) -> A + Send + Sync + 'static,
) -> TypeConstraint {
    unsafe {
        TypeConstraint::own(graftTypeConstraintCreatePredicate(
            string(summary),
            &predicate_model(matches),
        ))
    }
}

/// Every type of the same kind as the one that `example` spells, whatever
/// its parameters.
pub fn same_kind_as(example: &str, summary: &str) -> TypeConstraint {
    unsafe {
        TypeConstraint::own(graftTypeConstraintCreateSameKindAs(
            string(example),
            string(summary),
        ))
    }
}

/// Every type of the kind with this full name, as in `calc.money` or `llvm.ptr`.
/// Its dialect must be the op's own, or one that that depends on.
pub fn kind(name: &str) -> TypeConstraint {
    unsafe { TypeConstraint::own(graftTypeConstraintCreateKind(string(name))) }
}

/// Every type that has an interface, of your own or of MLIR's. The dialect that declares
/// it must be the op's own, or one that that depends on.
pub fn interface(interface: Interface) -> TypeConstraint {
    unsafe { TypeConstraint::own(graftTypeConstraintCreateInterface(interface.to_raw())) }
}

/// The one type that `text` spells, as in `!llvm.ptr`. The op's dialect must
/// depend on the type's.
pub fn exactly(text: &str) -> TypeConstraint {
    unsafe { TypeConstraint::own(graftTypeConstraintCreateExact(string(text))) }
}

/// ODS's `I<width>`.
pub fn signless_integer(width: usize) -> TypeConstraint {
    unsafe { TypeConstraint::own(graftTypeConstraintCreateSignlessInteger(signed(width))) }
}

/// ODS's `SI<width>`.
pub fn signed_integer(width: usize) -> TypeConstraint {
    unsafe { TypeConstraint::own(graftTypeConstraintCreateSignedInteger(signed(width))) }
}

/// ODS's `UI<width>`.
pub fn unsigned_integer(width: usize) -> TypeConstraint {
    unsafe { TypeConstraint::own(graftTypeConstraintCreateUnsignedInteger(signed(width))) }
}

constants! { TypeConstraint:
    ANY = "AnyType", graftTypeConstraintCreate(GraftTypeAny);
    INTEGER = "AnyInteger", graftTypeConstraintCreate(GraftTypeInteger);
    SIGNLESS_INTEGER = "AnySignlessInteger", graftTypeConstraintCreate(GraftTypeSignlessInteger);
    SIGNED_INTEGER = "AnySignedInteger", graftTypeConstraintCreate(GraftTypeSignedInteger);
    UNSIGNED_INTEGER = "AnyUnsignedInteger", graftTypeConstraintCreate(GraftTypeUnsignedInteger);
    INDEX = "Index", graftTypeConstraintCreate(GraftTypeIndex);
    SIGNLESS_INTEGER_OR_INDEX = "AnySignlessIntegerOrIndex", graftTypeConstraintCreate(GraftTypeSignlessIntegerOrIndex);
    FLOAT = "AnyFloat", graftTypeConstraintCreate(GraftTypeFloat);
    F16 = "F16", graftTypeConstraintCreate(GraftTypeF16);
    BF16 = "BF16", graftTypeConstraintCreate(GraftTypeBF16);
    F32 = "F32", graftTypeConstraintCreate(GraftTypeF32);
    F64 = "F64", graftTypeConstraintCreate(GraftTypeF64);
    NONE = "NoneType", graftTypeConstraintCreate(GraftTypeNone);
    FUNCTION = "FunctionType", graftTypeConstraintCreate(GraftTypeFunction);
    COMPLEX = "AnyComplex", graftTypeConstraintCreate(GraftTypeComplex);
    BOOL_LIKE = "BoolLike", graftTypeConstraintCreate(GraftTypeBoolLike);
    SIGNLESS_INTEGER_LIKE = "SignlessIntegerLike", graftTypeConstraintCreate(GraftTypeSignlessIntegerLike);
    SIGNLESS_INTEGER_OR_INDEX_LIKE = "SignlessIntegerOrIndexLike", graftTypeConstraintCreate(GraftTypeSignlessIntegerOrIndexLike);
    FLOAT_LIKE = "FloatLike", graftTypeConstraintCreate(GraftTypeFloatLike);
    OP_HANDLE = "TransformHandleTypeInterface", graftTypeConstraintCreateHandle(GraftHandleOps);
    VALUE_HANDLE = "TransformValueHandleTypeInterface", graftTypeConstraintCreateHandle(GraftHandleValues);
    PARAM_HANDLE = "TransformParamTypeInterface", graftTypeConstraintCreateHandle(GraftHandleParams);
    I1 = "I1", graftTypeConstraintCreateSignlessInteger(1);
    I8 = "I8", graftTypeConstraintCreateSignlessInteger(8);
    I16 = "I16", graftTypeConstraintCreateSignlessInteger(16);
    I32 = "I32", graftTypeConstraintCreateSignlessInteger(32);
    I64 = "I64", graftTypeConstraintCreateSignlessInteger(64);
}

macro_rules! containers {
    ($($name:ident = $ods:literal, $kind:ident;)*) => {$(
        #[doc = concat!("ODS's `", $ods, "`.")]
        pub fn $name(element: TypeConstraint) -> TypeConstraint {
            unsafe { TypeConstraint::own(graftTypeConstraintCreateContainer($kind, element.create())) }
        }
    )*};
}

containers! {
    shaped_of = "ShapedContainerType", GraftContainerShaped;
    tensor_of = "TensorOf", GraftContainerTensor;
    ranked_tensor_of = "RankedTensorOf", GraftContainerRankedTensor;
    unranked_tensor_of = "UnrankedTensorOf", GraftContainerUnrankedTensor;
    static_shape_tensor_of = "StaticShapeTensorOf", GraftContainerStaticShapeTensor;
    memref_of = "MemRefOf", GraftContainerMemRef;
    unranked_memref_of = "UnrankedMemRefOf", GraftContainerUnrankedMemRef;
    ranked_or_unranked_memref_of = "RankedOrUnrankedMemRefOf", GraftContainerRankedOrUnrankedMemRef;
    static_shape_memref_of = "StaticShapeMemRefOf", GraftContainerStaticShapeMemRef;
    vector_of = "VectorOfAnyRankOf", GraftContainerVector;
    complex_of = "Complex", GraftContainerComplex;
    tuple_of = "TupleOf", GraftContainerTuple;
}
