// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `ArithFastMathInterface`, `ArithIntegerOverflowFlagsInterface` and
//! `ArithRoundingModeInterface`.

use crate::{Interface, Op, OpView, OperationView, Result, ffi::*};

bitflags::bitflags! {
    /// What may be assumed of an op on floats, and done to it.
    #[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
    pub struct FastMathFlags: i32 {
        /// `reassoc`.
        const REASSOC = GraftFastMathReassoc;
        /// `nnan`.
        const NO_NANS = GraftFastMathNoNaNs;
        /// `ninf`.
        const NO_INFS = GraftFastMathNoInfs;
        /// `nsz`.
        const NO_SIGNED_ZEROS = GraftFastMathNoSignedZeros;
        /// `arcp`.
        const ALLOW_RECIPROCAL = GraftFastMathAllowReciprocal;
        /// `contract`.
        const CONTRACT = GraftFastMathContract;
        /// `afn`.
        const APPROXIMATE_FUNCTIONS = GraftFastMathApproximateFunctions;
    }

    /// How an op on integers is known not to wrap.
    #[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
    pub struct OverflowFlags: i32 {
        /// `nsw`.
        const NO_SIGNED_WRAP = GraftOverflowNoSignedWrap;
        /// `nuw`.
        const NO_UNSIGNED_WRAP = GraftOverflowNoUnsignedWrap;
    }
}

c_enum! {
    /// How a result is rounded, as in `arith.truncf`.
    #[non_exhaustive]
    #[allow(missing_docs)]
    RoundingMode {
        ToNearestEven = GraftRoundingToNearestEven,
        Downward = GraftRoundingDownward,
        Upward = GraftRoundingUpward,
        TowardZero = GraftRoundingTowardZero,
        ToNearestAway = GraftRoundingToNearestAway,
    }
}

impl Interface {
    /// `ArithFastMathInterface`.
    pub const FAST_MATH: Self = Self::stock(graftInterfaceGetFastMath);
    /// `ArithIntegerOverflowFlagsInterface`.
    pub const OVERFLOW_FLAGS: Self = Self::stock(graftInterfaceGetOverflowFlags);
    /// `ArithRoundingModeInterface`.
    pub const ROUNDING_MODE: Self = Self::stock(graftInterfaceGetRoundingMode);
}

/// Each declares its attribute as `arith` does, unless the op has one of that name, and
/// depends on that dialect.
impl<V: OpView + 'static> Op<V> {
    /// Gives the op the attribute `fastmath`, by default `#arith.fastmath<none>`.
    ///
    /// ```
    /// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
    /// # let registry = DialectRegistry::new();
    /// # register_all_dialects(&registry);
    /// # let context = Context::new_with_registry(&registry, true);
    /// use mlir_graft::{ContextExt, Dialect, FastMathFlags, ModuleExt, Op};
    ///
    /// Dialect::new("calc").op(Op::new("step").fast_math().format("attr-dict")).load(&context)?;
    ///
    /// let module = context.parse_module("calc.step {fastmath = #arith.fastmath<nnan>}")?;
    /// let step = module.view().walk().find(|op| op.is("calc.step")).unwrap();
    /// assert_eq!(step.fast_math_flags()?, FastMathFlags::NO_NANS);
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn fast_math(self) -> Self {
        self.step(|op| unsafe { graftOpDefinitionAddFastMath(op) })
    }

    /// Gives the op the attribute `overflowFlags`, by default `#arith.overflow<none>`.
    pub fn overflow_flags(self) -> Self {
        self.step(|op| unsafe { graftOpDefinitionAddOverflowFlags(op) })
    }

    /// Gives the op the optional `i32` enum attribute `roundingmode`.
    pub fn rounding_mode(self) -> Self {
        self.step(|op| unsafe { graftOpDefinitionAddRoundingMode(op) })
    }
}

impl OperationView<'_> {
    /// The op's fast-math flags.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn fast_math_flags(self) -> Result<FastMathFlags> {
        query(0, |flags| unsafe {
            graftOperationGetFastMathFlags(self.to_raw(), flags)
        })
        .map(FastMathFlags::from_bits_retain)
    }

    /// The op's overflow flags.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn overflow_flags(self) -> Result<OverflowFlags> {
        query(0, |flags| unsafe {
            graftOperationGetOverflowFlags(self.to_raw(), flags)
        })
        .map(OverflowFlags::from_bits_retain)
    }

    /// The op's rounding mode, if it names one.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn rounding_mode(self) -> Result<Option<RoundingMode>> {
        let mode = query(0, |mode| unsafe {
            graftOperationGetRoundingMode(self.to_raw(), mode)
        })?;
        (mode != GraftRoundingUnspecified)
            .then(|| mode.try_into())
            .transpose()
    }
}
