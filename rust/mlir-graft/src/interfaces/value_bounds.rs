// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `ValueBoundsOpInterface`.

use crate::{
    Answer, Index, Interface, Op, OpView, Result, ValueView,
    callback::{model, view_of},
    ffi::*,
};
use std::{
    marker::PhantomData,
    ops::{Add, Mul, Sub},
};

const NO_DIMENSION: isize = GRAFT_NO_DIMENSION as isize;

c_enum! {
    /// How one integer compares to another.
    #[allow(missing_docs)]
    Comparison {
        Less = GraftLess,
        LessOrEqual = GraftLessOrEqual,
        Equal = GraftEqual,
        GreaterOrEqual = GraftGreaterOrEqual,
        Greater = GraftGreater,
    }
}

/// An affine expression in `index` values and sizes, from [`Bounds`]. It takes
/// `+`, `-` and `*`, with another or with an `i64`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Expression<'a> {
    raw: MlirAffineExpr,
    _scope: Invariant<'a>,
}

impl Expression<'_> {
    fn new(raw: MlirAffineExpr) -> Self {
        Self {
            raw,
            _scope: PhantomData,
        }
    }

    fn constant(self, number: i64) -> Self {
        Self::new(unsafe { mlirAffineConstantExprGet(mlirAffineExprGetContext(self.raw), number) })
    }

    /// The quotient, rounded down.
    ///
    /// # Panics
    ///
    /// If `divisor` is not positive, as do the next two.
    #[track_caller]
    pub fn floor_div(self, divisor: i64) -> Self {
        self.divide(mlirAffineFloorDivExprGet, divisor)
    }

    /// The quotient, rounded up.
    #[track_caller]
    pub fn ceil_div(self, divisor: i64) -> Self {
        self.divide(mlirAffineCeilDivExprGet, divisor)
    }

    /// The remainder, which is never negative.
    #[track_caller]
    pub fn modulo(self, divisor: i64) -> Self {
        self.divide(mlirAffineModExprGet, divisor)
    }

    #[track_caller]
    fn divide(
        self,
        divide: unsafe extern "C" fn(MlirAffineExpr, MlirAffineExpr) -> MlirAffineExpr,
        divisor: i64,
    ) -> Self {
        assert!(divisor > 0, "an affine divisor must be positive");
        Self::new(unsafe { divide(self.raw, self.constant(divisor).raw) })
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident($lhs:ident, $rhs:ident) = $result:expr;)*) => {$(
        impl $operator for Expression<'_> {
            type Output = Self;

            fn $method(self, $rhs: Self) -> Self {
                let $lhs = self;
                $result
            }
        }

        impl $operator<i64> for Expression<'_> {
            type Output = Self;

            fn $method(self, number: i64) -> Self {
                self.$method(self.constant(number))
            }
        }
    )*};
}

operators! {
    Add::add(lhs, rhs) = Self::new(unsafe { mlirAffineAddExprGet(lhs.raw, rhs.raw) });
    Mul::mul(lhs, rhs) = Self::new(unsafe { mlirAffineMulExprGet(lhs.raw, rhs.raw) });
    Sub::sub(lhs, rhs) = lhs.add(rhs.mul(-1));
}

/// The constraints of a running analysis, and the one value or size that a
/// callback is to bound.
#[derive(Clone, Copy)]
pub struct Bounds<'a> {
    raw: GraftBounds,
    context: MlirContext,
    _scope: Invariant<'a>,
}

impl<'a> Bounds<'a> {
    unsafe fn new(raw: GraftBounds, op: MlirOperation) -> Self {
        Self {
            raw,
            context: unsafe { mlirOperationGetContext(op) },
            _scope: PhantomData,
        }
    }

    /// The expression for a number or an `index` value. Any other value fails
    /// the callback.
    pub fn index(self, index: impl Into<Index<'a>>) -> Expression<'a> {
        Expression::new(match index.into() {
            Index::Constant(number) => unsafe { mlirAffineConstantExprGet(self.context, number) },
            Index::Value(value) => unsafe {
                graftBoundsGetExpression(self.raw, value.to_raw(), NO_DIMENSION)
            },
        })
    }

    /// The expression for the size of a dimension of a shaped value.
    pub fn size(self, shaped: ValueView<'a>, dimension: usize) -> Expression<'a> {
        Expression::new(unsafe {
            graftBoundsGetExpression(self.raw, shaped.to_raw(), signed(dimension))
        })
    }

    /// States that the value or size at hand compares so to `expression`.
    pub fn add(self, comparison: Comparison, expression: Expression<'a>) {
        unsafe { graftBoundsAdd(self.raw, comparison as i32, expression.raw) }
    }

    /// Whether two `index` values provably compare so: MLIR's `populateAndCompare`.
    pub fn prove(self, lhs: ValueView<'a>, comparison: Comparison, rhs: ValueView<'a>) -> bool {
        unsafe {
            graftBoundsProve(
                self.raw,
                lhs.to_raw(),
                comparison as i32,
                rhs.to_raw(),
                NO_DIMENSION,
            )
        }
    }

    /// Whether the sizes of one dimension of two shaped values provably compare so.
    pub fn prove_sizes(
        self,
        lhs: ValueView<'a>,
        comparison: Comparison,
        rhs: ValueView<'a>,
        dimension: usize,
    ) -> bool {
        unsafe {
            graftBoundsProve(
                self.raw,
                lhs.to_raw(),
                comparison as i32,
                rhs.to_raw(),
                signed(dimension),
            )
        }
    }
}

impl Interface {
    /// `ValueBoundsOpInterface`.
    pub const VALUE_BOUNDS: Self = Self::stock(graftInterfaceGetValueBounds);
}

model!(BoundsModel for GraftValueBoundsModel {
    boundIndex(op: MlirOperation, value: MlirValue, bounds: GraftBounds);
    boundSize(op: MlirOperation, value: MlirValue, dimension: isize, bounds: GraftBounds);
});

impl<V: OpView + 'static> Op<V> {
    /// Bounds an `index` result of the op, or such an argument in its regions.
    ///
    /// ```
    /// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
    /// # let registry = DialectRegistry::new();
    /// # register_all_dialects(&registry);
    /// # let context = Context::new_with_registry(&registry, true);
    /// use mlir_graft::{Comparison, ContextExt, Dialect, ModuleExt, Op, types};
    ///
    /// let lane = Op::new("lane")
    ///     .result("output", types::INDEX)
    ///     .format("attr-dict")
    ///     .bound_index(|_, _, bounds| bounds.add(Comparison::Less, bounds.index(32)));
    /// Dialect::new("calc").op(lane).load(&context)?;
    ///
    /// let module = context.parse_module("%0 = calc.lane")?;
    /// let lane = module.view().walk().find(|op| op.is("calc.lane")).unwrap();
    /// assert_eq!(lane.result(0).compute_bound(Comparison::LessOrEqual)?, Some(31));
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn bound_index<A: Answer<()>>(
        self,
        bound: impl for<'a> Fn(V::At<'a>, ValueView<'a>, Bounds<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.edit_model(
            graftOpDefinitionAddValueBounds,
            |model: &mut BoundsModel| {
                model.boundIndex = Some(Box::new(move |op, value, bounds| unsafe {
                    bound(
                        view_of::<V>(op),
                        ValueView::from_raw(value),
                        Bounds::new(bounds, op),
                    )
                    .into_result()
                }));
            },
        )
    }

    /// Bounds the size of a dimension of a shaped result or argument.
    pub fn bound_size<A: Answer<()>>(
        self,
        bound: impl for<'a> Fn(V::At<'a>, ValueView<'a>, usize, Bounds<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.edit_model(
            graftOpDefinitionAddValueBounds,
            |model: &mut BoundsModel| {
                model.boundSize = Some(Box::new(move |op, value, dimension, bounds| unsafe {
                    bound(
                        view_of::<V>(op),
                        ValueView::from_raw(value),
                        dimension as usize,
                        Bounds::new(bounds, op),
                    )
                    .into_result()
                }));
            },
        )
    }
}

impl ValueView<'_> {
    /// A constant to which an `index` value provably compares so.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` unless the value is an `index`. `InvalidIr` if an op that it comes from
    /// was left malformed. A callback's failure is returned.
    pub fn compute_bound(self, comparison: Comparison) -> Result<Option<i64>> {
        compute_bound(self, NO_DIMENSION, comparison)
    }

    /// A constant to which the size of a dimension of a shaped value provably compares so.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` unless the value is shaped and may have this dimension. `InvalidIr` if an
    /// op that it comes from was left malformed. A callback's failure is returned.
    pub fn compute_size_bound(
        self,
        dimension: usize,
        comparison: Comparison,
    ) -> Result<Option<i64>> {
        compute_bound(self, signed(dimension), comparison)
    }
}

fn compute_bound(
    value: ValueView,
    dimension: isize,
    comparison: Comparison,
) -> Result<Option<i64>> {
    query((0, false), |(bound, found)| unsafe {
        graftValueComputeBound(value.to_raw(), dimension, comparison as i32, bound, found)
    })
    .map(|(bound, found)| found.then_some(bound))
}
