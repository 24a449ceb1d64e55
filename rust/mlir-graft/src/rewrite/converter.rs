// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What the callbacks of a conversion can ask of it.

use crate::{
    BlockView, Builder, Error, ErrorKind, OperationView, RegionView, Result, Rewriter, ValueView,
    brief::Brief, error::check, ffi::*, index, list,
};
use melior::{
    Context,
    ir::{Type, TypeLike},
};
use std::{marker::PhantomData, ops::Deref};

/// Converts types as a [`Conversion`](crate::Conversion) does, for the callbacks of its
/// [`expand_type`](crate::Conversion::expand_type).
#[derive(Clone, Copy)]
pub struct Converter<'a> {
    raw: GraftConverter,
    context: &'a Context,
    _scope: Invariant<'a>,
}

impl<'a> Converter<'a> {
    pub(super) unsafe fn from_raw(raw: GraftConverter, context: &'a Context) -> Self {
        Self {
            raw,
            context,
            _scope: PhantomData,
        }
    }

    /// The context, for melior's constructors of types and attributes.
    pub fn context(self) -> &'a Context {
        self.context
    }

    /// What the conversion turns a type into.
    ///
    /// # Errors
    ///
    /// For a type that becomes none or several, and if a callback on types fails.
    pub fn convert_type(self, r#type: impl Into<Type<'a>>) -> Result<Type<'a>> {
        convert_type(self.raw, r#type.into())
    }

    /// The types that stand for a type.
    ///
    /// # Errors
    ///
    /// If a callback on types fails.
    pub fn expand_type(self, r#type: impl Into<Type<'a>>) -> Result<Vec<Type<'a>>> {
        expand_type(self.raw, r#type.into())
    }
}

fn convert_type(converter: GraftConverter, r#type: Type) -> Result<Type> {
    query(NULL_TYPE, |converted| unsafe {
        graftConverterConvertType(converter, r#type.to_raw(), converted)
    })
    .map(|converted| unsafe { Type::from_raw(converted) })
}

fn expand_type(converter: GraftConverter, r#type: Type) -> Result<Vec<Type>> {
    query(list::new_types([]), |expanded| unsafe {
        graftConverterExpandType(converter, r#type.to_raw(), expanded.raw)
    })
    .map(|expanded| unsafe { list::types(expanded.raw) })
}

/// The items of all the groups, and how many each has.
fn flatten<T>(
    groups: impl IntoIterator<Item: IntoIterator<Item = T>>,
) -> (Vec<T>, Owned<GraftIndexList>) {
    let (mut items, counts) = (Vec::new(), index::new_list());
    for group in groups {
        let start = items.len();
        items.extend(group);
        unsafe { graftIndexListAppendConstant(counts.raw, (items.len() - start) as i64) };
    }
    (items, counts)
}

/// A [`Rewriter`] that also converts types, for the patterns of a [`Conversion`](crate::Conversion).
#[derive(Clone, Copy)]
pub struct ConversionRewriter<'a> {
    rewriter: Rewriter<'a>,
    converter: GraftConverter,
}

impl<'a> ConversionRewriter<'a> {
    #[inline]
    pub(super) unsafe fn new(builder: Builder<'a>, converter: GraftConverter) -> Self {
        Self {
            rewriter: unsafe { Rewriter::in_conversion(builder) },
            converter,
        }
    }

    /// What the conversion turns a type into.
    ///
    /// # Errors
    ///
    /// For a type that becomes none or several, and if a callback on types fails.
    pub fn convert_type(self, r#type: impl Into<Type<'a>>) -> Result<Type<'a>> {
        convert_type(self.converter, r#type.into())
    }

    /// The types that stand for a type.
    ///
    /// # Errors
    ///
    /// If a callback on types fails.
    pub fn expand_type(self, r#type: impl Into<Type<'a>>) -> Result<Vec<Type<'a>>> {
        expand_type(self.converter, r#type.into())
    }

    /// The values that stand for an operand of the pattern's op.
    ///
    /// # Errors
    ///
    /// For a value that is no operand of the pattern's op.
    pub fn values(self, operand: ValueView<'a>) -> Result<Vec<ValueView<'a>>> {
        query(list::new_values([]), |values| unsafe {
            graftConverterGetValues(self.converter, operand.to_raw(), values.raw)
        })
        .map(|values| unsafe { list::values(values.raw) })
    }

    /// The `N` values that stand for an operand of the pattern's op, as in
    /// `let [value, is_valid] = rewriter.unpack(op.input())?`.
    ///
    /// # Errors
    ///
    /// For a value that is no operand of the pattern's op, and unless exactly `N` values stand for
    /// it.
    pub fn unpack<const N: usize>(self, operand: ValueView<'a>) -> Result<[ValueView<'a>; N]> {
        self.values(operand)?.try_into().map_err(|values: Vec<_>| {
            let (r#type, count) = (Brief(operand.r#type()), values.len());
            let message = format!("'{type}' has become {count} value(s), and not {N}");
            Error::with_kind(ErrorKind::InvalidArgument, message)
        })
    }

    /// Replaces each of an op's results by a group of values, and erases the op.
    ///
    /// # Errors
    ///
    /// Unless there is one group for each result, for an argument of a block that has been
    /// replaced, and if the op is [out of reach](crate#errors).
    pub fn replace_with_multiple(
        self,
        op: OperationView<'a>,
        groups: impl IntoIterator<Item: IntoIterator<Item = ValueView<'a>>>,
    ) -> Result<()> {
        let (values, counts) = flatten(groups);
        let mut blocks = values.iter().filter_map(|value| value.argument_of());
        blocks.try_for_each(|block| self.require_current(block))?;
        let values = list::new_values(values);
        unsafe {
            check(graftConverterReplaceOp(
                self.converter,
                op.to_raw(),
                values.raw,
                counts.raw,
            ))
        }
    }

    /// Replaces each of a block's arguments by arguments of a group of types, and appends
    /// arguments of the types `added`. The result takes the block's place, as that of
    /// [`convert_block`](Self::convert_block) does.
    ///
    /// # Errors
    ///
    /// Unless there is one group for each argument, and for a block outside the op that is being
    /// converted.
    pub fn set_block_signature(
        self,
        block: BlockView<'a>,
        groups: impl IntoIterator<Item: IntoIterator<Item = Type<'a>>>,
        added: impl IntoIterator<Item = Type<'a>>,
    ) -> Result<BlockView<'a>> {
        let (types, counts) = flatten(groups);
        let types = list::new_types(types.into_iter().chain(added));
        query(NULL_BLOCK, |converted| unsafe {
            graftConverterSetBlockSignature(
                self.converter,
                block.to_raw(),
                types.raw,
                counts.raw,
                converted,
            )
        })
        .map(|converted| unsafe { BlockView::from_raw(converted) })
    }

    /// Converts the types of a region's entry arguments. The entry block is
    /// replaced as by [`convert_block`](Self::convert_block).
    ///
    /// # Errors
    ///
    /// For a region outside the op that is being converted, and if a type cannot be converted.
    pub fn convert_region(self, region: RegionView<'a>) -> Result<()> {
        unsafe { check(graftConverterConvertRegion(self.converter, region.to_raw())) }
    }

    /// Converts the types of a block's arguments, as a pattern for a branch must for its
    /// successors.
    ///
    /// If any type changes, the result is a new block, which has the old one's ops
    /// and predecessors. Otherwise it is `block`. Views of a replaced block show an
    /// empty one that no op holds, which cannot be branched to or built in, and
    /// whose arguments cannot replace an op's results.
    ///
    /// ```
    /// use mlir_graft::Conversion;
    ///
    /// let lowering = Conversion::new().pattern("calc.jump", |op, converted, rewriter| {
    ///     let next = rewriter.convert_block(op.successor(0))?;
    ///     rewriter.op("cf.br").operands(converted.operands()).successor(next).build()?;
    ///     rewriter.erase(op)
    /// });
    /// lowering.verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// For a block outside the op that is being converted, and if a type cannot be converted.
    pub fn convert_block(self, block: BlockView<'a>) -> Result<BlockView<'a>> {
        query(NULL_BLOCK, |converted| unsafe {
            graftConverterConvertBlock(self.converter, block.to_raw(), converted)
        })
        .map(|converted| unsafe { BlockView::from_raw(converted) })
    }
}

impl<'a> From<ConversionRewriter<'a>> for Builder<'a> {
    fn from(rewriter: ConversionRewriter<'a>) -> Self {
        **rewriter
    }
}

impl<'a> Deref for ConversionRewriter<'a> {
    type Target = Rewriter<'a>;

    fn deref(&self) -> &Self::Target {
        &self.rewriter
    }
}
