// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `InferIntRangeInterface`.

use crate::{
    Answer, Error, ErrorKind, Interface, Op, OpView, OperationView, Result, ValueView,
    callback::{model, view_of},
    error::check,
    ffi::*,
};
use std::{fmt, marker::PhantomData, mem::ManuallyDrop, ops::RangeInclusive};

c_enum! {
    /// One of the four inclusive bounds of an [`IntRange`].
    #[allow(missing_docs)]
    RangeBound {
        UnsignedMinimum = GraftUnsignedMinimum,
        UnsignedMaximum = GraftUnsignedMaximum,
        SignedMinimum = GraftSignedMinimum,
        SignedMaximum = GraftSignedMaximum,
    }
}

c_enum! {
    /// How to combine two ranges. The first two are on sets, and the rest give
    /// what the `arith` op of that name infers.
    #[non_exhaustive]
    #[allow(missing_docs)]
    RangeOperation {
        Union = GraftRangeUnion,
        Intersection = GraftRangeIntersection,
        Add = GraftRangeAdd,
        Sub = GraftRangeSub,
        Mul = GraftRangeMul,
        DivS = GraftRangeDivS,
        DivU = GraftRangeDivU,
        RemS = GraftRangeRemS,
        RemU = GraftRangeRemU,
        And = GraftRangeAnd,
        Or = GraftRangeOr,
        Xor = GraftRangeXor,
        Shl = GraftRangeShl,
        ShrS = GraftRangeShrS,
        ShrU = GraftRangeShrU,
        MinS = GraftRangeMinS,
        MinU = GraftRangeMinU,
        MaxS = GraftRangeMaxS,
        MaxU = GraftRangeMaxU,
    }
}

/// Says that an addition, a subtraction, a multiplication or a left shift does
/// not wrap.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub struct NoWrap {
    /// As signed numbers: `nsw`.
    pub signed: bool,
    /// As unsigned numbers: `nuw`.
    pub unsigned: bool,
}

/// How to read the bits of an integer.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[allow(missing_docs)]
pub enum Signedness {
    Signed,
    Unsigned,
}

/// The ranges of an op's operands, and of the values that it defines. An `index`
/// has 64 bits, and the range of a vector or a tensor is that of its elements.
pub struct Ranges<'a> {
    table: Owned<GraftRanges>,
    _scope: Invariant<'a>,
}

impl<'a> Ranges<'a> {
    /// An empty table, for [`OperationView::infer_int_ranges`].
    pub fn new() -> Self {
        unsafe { Self::from_raw(graftRangesCreate()) }
    }

    unsafe fn from_raw(raw: GraftRanges) -> Self {
        Self {
            table: unsafe { Owned::new(raw, graftRangesDestroy) },
            _scope: PhantomData,
        }
    }

    /// Runs a query that answers with a range in this table, or with none.
    pub(crate) fn query(
        &self,
        call: impl FnOnce(GraftRanges, &mut GraftIntRange) -> GraftError,
    ) -> Result<Option<IntRange<'_>>> {
        let null = GraftIntRange {
            ptr: std::ptr::null_mut(),
        };
        let raw = query(null, |out| call(self.table.raw, out))?;
        Ok(unsafe { IntRange::new(self.table.raw, raw) }.ok())
    }

    /// The range of a value, if that is known.
    pub fn get(&self, value: ValueView<'a>) -> Option<IntRange<'_>> {
        unsafe {
            IntRange::new(
                self.table.raw,
                graftRangesGet(self.table.raw, value.to_raw()),
            )
        }
        .ok()
    }

    /// The range of a value for which one must be known, as that of an integer
    /// operand is in [`Op::infer_int_ranges`].
    ///
    /// # Errors
    ///
    /// `NotFound` if the value has no range.
    pub fn of(&self, value: ValueView<'a>) -> Result<IntRange<'_>> {
        self.get(value)
            .ok_or_else(|| Error::with_kind(ErrorKind::NotFound, "the value has no range"))
    }

    /// Sets the range of a result, or of an entry argument of one of the op's
    /// regions. One of the wrong width fails the callback.
    pub fn set(&self, value: ValueView<'a>, range: IntRange) {
        unsafe { graftRangesSet(self.table.raw, value.to_raw(), range.raw) }
    }

    /// The range of these signed numbers, which must fit `width`.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` unless the bounds are in order and fit `width`.
    pub fn signed(&self, width: usize, range: RangeInclusive<i128>) -> Result<IntRange<'_>> {
        let (minimum, maximum) = range.into_inner();
        self.wide(
            width,
            Signedness::Signed,
            &words(minimum as u128),
            &words(maximum as u128),
        )
    }

    /// The range of these unsigned numbers, which must fit `width`.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` unless the bounds are in order and fit `width`.
    pub fn unsigned(&self, width: usize, range: RangeInclusive<u128>) -> Result<IntRange<'_>> {
        self.wide(
            width,
            Signedness::Unsigned,
            &words(*range.start()),
            &words(*range.end()),
        )
    }

    /// Makes a range of any width. Both bounds have as many words, the lowest first.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` unless the bounds have as many words, are in order and fit `width`.
    pub fn wide(
        &self,
        width: usize,
        signedness: Signedness,
        minimum: &[u64],
        maximum: &[u64],
    ) -> Result<IntRange<'_>> {
        let count = word_count(&[minimum, maximum])?;
        let (table, is_signed) = (self.table.raw, signedness == Signedness::Signed);
        unsafe {
            IntRange::new(
                table,
                graftRangesMake(
                    table,
                    signed(width),
                    is_signed,
                    count,
                    minimum.as_ptr(),
                    maximum.as_ptr(),
                ),
            )
        }
    }

    /// The range with exactly these bounds, in the order of [`RangeBound`]. All
    /// have as many words, the lowest first.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` unless the bounds have as many words, are in order and fit `width`.
    pub fn exact(&self, width: usize, bounds: [&[u64]; 4]) -> Result<IntRange<'_>> {
        let (table, count, words) = (self.table.raw, word_count(&bounds)?, bounds.concat());
        unsafe {
            IntRange::new(
                table,
                graftRangesMakeExact(table, signed(width), count, words.as_ptr()),
            )
        }
    }
}

fn word_count(bounds: &[&[u64]]) -> Result<isize> {
    if bounds.iter().any(|bound| bound.len() != bounds[0].len()) {
        return Err(Error::with_kind(
            ErrorKind::InvalidArgument,
            "the bounds differ in their number of words",
        ));
    }
    Ok(signed(bounds[0].len()))
}

impl Default for Ranges<'_> {
    fn default() -> Self {
        Self::new()
    }
}

fn words(number: u128) -> [u64; 2] {
    [number as u64, (number >> 64) as u64]
}

/// Bounds on an integer, two unsigned and two signed, exact at any width.
#[derive(Clone, Copy)]
pub struct IntRange<'r> {
    raw: GraftIntRange,
    table: GraftRanges,
    _table: PhantomData<&'r ()>,
}

impl IntRange<'_> {
    unsafe fn new(table: GraftRanges, raw: GraftIntRange) -> Result<Self> {
        if raw.ptr.is_null() {
            let message = "a range needs bounds that are in order and fit its width, and combines only at one width";
            return Err(Error::with_kind(ErrorKind::InvalidArgument, message));
        }
        Ok(Self {
            raw,
            table,
            _table: PhantomData,
        })
    }

    /// The integer's number of bits.
    pub fn width(self) -> usize {
        unsafe { graftIntRangeGetWidth(self.raw) as usize }
    }

    /// The signed bounds, if they fit.
    pub fn signed(self) -> Option<RangeInclusive<i128>> {
        Some(
            self.narrow(RangeBound::SignedMinimum)? as i128
                ..=self.narrow(RangeBound::SignedMaximum)? as i128,
        )
    }

    /// The unsigned bounds, if they fit.
    pub fn unsigned(self) -> Option<RangeInclusive<u128>> {
        Some(self.narrow(RangeBound::UnsignedMinimum)?..=self.narrow(RangeBound::UnsignedMaximum)?)
    }

    /// A bound of any width, in words, the lowest first.
    pub fn bound(self, bound: RangeBound) -> Vec<u64> {
        let mut words = vec![0; self.width().div_ceil(64).max(1)];
        self.read(bound, &mut words);
        words
    }

    /// What an operation gives on integers of this range and of `other`.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` if the two widths differ.
    pub fn combine(self, operation: RangeOperation, other: IntRange) -> Result<Self> {
        self.combine_with(operation, other, NoWrap::default())
    }

    /// As [`combine`](Self::combine), for an operation that does not wrap.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` if the two widths differ.
    pub fn combine_with(
        self,
        operation: RangeOperation,
        other: IntRange,
        no_wrap: NoWrap,
    ) -> Result<Self> {
        let flags = i32::from(no_wrap.signed) * GraftNoSignedWrap
            + i32::from(no_wrap.unsigned) * GraftNoUnsignedWrap;
        unsafe {
            Self::new(
                self.table,
                graftRangesCombine(self.table, operation as i32, self.raw, other.raw, flags),
            )
        }
    }

    /// The range after truncating, or after extending by sign or by zeros.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for a width that no range can have.
    pub fn resize(self, width: usize, signedness: Signedness) -> Result<Self> {
        unsafe {
            Self::new(
                self.table,
                graftRangesResize(
                    self.table,
                    self.raw,
                    signed(width),
                    signedness == Signedness::Signed,
                ),
            )
        }
    }

    fn narrow(self, bound: RangeBound) -> Option<u128> {
        let mut words = [0; 2];
        self.read(bound, &mut words)
            .then(|| u128::from(words[0]) | u128::from(words[1]) << 64)
    }

    fn read(self, bound: RangeBound, words: &mut [u64]) -> bool {
        unsafe {
            graftIntRangeGetBound(
                self.raw,
                bound as i32,
                signed(words.len()),
                words.as_mut_ptr(),
            )
        }
    }
}

impl fmt::Debug for IntRange<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("IntRange");
        fields
            .field("width", &self.width())
            .field("signed", &self.signed())
            .field("unsigned", &self.unsigned())
            .finish()
    }
}

impl Interface {
    /// `InferIntRangeInterface`.
    pub const INT_RANGE: Self = Self::stock(graftInterfaceGetIntRange);
}

model!(IntRangeModel for GraftIntRangeModel {
    infer(op: MlirOperation, ranges: GraftRanges);
    inferFromKnown(op: MlirOperation, ranges: GraftRanges);
});

fn inference<V: OpView, A: Answer<()>>(
    infer: impl for<'a> Fn(V::At<'a>, &Ranges<'a>) -> A,
) -> impl Fn(MlirOperation, GraftRanges) -> Result<()> {
    move |op, ranges| unsafe {
        infer(
            view_of::<V>(op),
            &ManuallyDrop::new(Ranges::from_raw(ranges)),
        )
        .into_result()
    }
}

impl<V: OpView + 'static> Op<V> {
    /// Sets the ranges of what the op defines, once those of all its integer
    /// operands are known. What it does not set has the full range.
    ///
    /// ```
    /// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
    /// # let registry = DialectRegistry::new();
    /// # register_all_dialects(&registry);
    /// # let context = Context::new_with_registry(&registry, true);
    /// use mlir_graft::{ContextExt, Dialect, ModuleExt, Op, types};
    ///
    /// let digit = Op::new("digit").result("output", types::I8).format("attr-dict");
    /// let digit = digit.infer_int_ranges(|op, ranges| {
    ///     ranges.set(op.result(0), ranges.unsigned(8, 0..=9)?);
    ///     Ok(())
    /// });
    /// Dialect::new("calc").op(digit).load(&context)?;
    ///
    /// let mut module = context.parse_module(
    ///     "func.func @f() -> i1 {
    ///        %digit = calc.digit
    ///        %ten = arith.constant 10 : i8
    ///        %below = arith.cmpi ult, %digit, %ten : i8
    ///        return %below : i1
    ///      }",
    /// )?;
    /// module.run_pipeline("int-range-optimizations")?;
    /// assert!(module.print()?.contains("return %true"));
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn infer_int_ranges<A: Answer<()>>(
        self,
        infer: impl for<'a> Fn(V::At<'a>, &Ranges<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        let model = IntRangeModel {
            infer: Some(Box::new(inference::<V, _>(infer))),
            inferFromKnown: None,
        };
        self.model(graftOpDefinitionAddIntRange, model)
    }

    /// As [`infer_int_ranges`](Self::infer_int_ranges), with a callback that also runs
    /// before the operands' ranges are known, and may then set nothing.
    pub fn infer_int_ranges_from_known<A: Answer<()>>(
        self,
        infer: impl for<'a> Fn(V::At<'a>, &Ranges<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        let model = IntRangeModel {
            infer: None,
            inferFromKnown: Some(Box::new(inference::<V, _>(infer))),
        };
        self.model(graftOpDefinitionAddIntRange, model)
    }
}

impl<'a> OperationView<'a> {
    /// Adds to `ranges` what the op infers from those that it holds for the op's operands; one
    /// without a range has the full one.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn infer_int_ranges(self, ranges: &Ranges<'a>) -> Result<()> {
        unsafe {
            check(graftOperationInferIntRanges(
                self.to_raw(),
                ranges.table.raw,
            ))
        }
    }
}
