// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use super::{
    erasures::{Erasable, Erasures},
    pending,
};
use crate::{
    BlockView, Builder, Error, OperationView, RegionView, Result, Use, ValueView,
    error::{check, or_panic},
    ffi::*,
    index, list,
};
use melior::ir::{Attribute, Location, Type, TypeLike};
use std::ops::Deref;

/// Changes IR. It is also a [`Builder`]. A mistake is an error that changes nothing.
///
/// It reaches the op that a pass runs on, or that patterns or a conversion are
/// applied in, and what is nested in that. In an interface's callback it reaches
/// the nearest op that is `IsolatedFromAbove`.
///
/// An op or a block that is replaced or erased leaves the IR only when the callback
/// returns, so every view stays valid. Until then, walks still find it, and it still uses its
/// operands and successors. A [`SymbolTable`](crate::SymbolTable) leaves it out, and
/// [`Analyses`](crate::Analyses) and copies of what holds it are refused.
///
/// ```
/// # let context = mlir_graft::melior::Context::new();
/// use mlir_graft::{ContextExt, ModuleExt};
///
/// let mut module = context.parse_module("module { module @inner {} }")?;
/// module.view_mut().rewrite(|root, rewriter| {
///     root.walk().skip(1).try_for_each(|op| rewriter.erase(op))
/// })?;
/// assert!(!module.print()?.contains("@inner"));
/// # Ok::<(), mlir_graft::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Rewriter<'a> {
    builder: Builder<'a>,
    /// `None` in a conversion, where MLIR itself keeps ops until it has ended.
    pub(super) erasures: Option<&'a Erasures>,
}

impl<'a> Rewriter<'a> {
    /// Runs a callback on `op`, and then frees what it has erased.
    pub(crate) unsafe fn run<T>(
        op: MlirOperation,
        raw: MlirRewriterBase,
        rewrite: impl for<'r> FnOnce(OperationView<'r>, Rewriter<'r>) -> Result<T>,
    ) -> Result<T> {
        let erasures = Erasures::default();
        let (view, builder) = unsafe { Builder::with_op(op, raw) };
        let rewriter = Rewriter {
            builder,
            erasures: Some(&erasures),
        };
        let answer = pending::during(&erasures, || rewrite(view, rewriter))?;
        if !erasures.is_empty() {
            unsafe { erasures.commit(raw) }?;
        }
        Ok(answer)
    }

    pub(super) unsafe fn in_conversion(builder: Builder<'a>) -> Self {
        Self {
            builder: builder.converting(),
            erasures: None,
        }
    }

    pub(crate) fn note_move(self) {
        if let Some(erasures) = self.erasures {
            erasures.note_move();
        }
    }

    /// Fails for a value that will be freed before the library reads the
    /// callback's answer.
    pub(crate) fn require_live(self, values: &[ValueView<'a>]) -> Result<()> {
        if self
            .erasures
            .is_some_and(|erasures| erasures.cover_any(values))
        {
            return Err(Error::new("it answered with a value that it has erased"));
        }
        Ok(())
    }

    /// Replaces an op's results, and erases it. The values must have the
    /// results' types, except in a conversion.
    ///
    /// # Errors
    ///
    /// Unless there is a fitting value for each result, and if the op or a value is
    /// [out of reach](crate#errors).
    pub fn replace(
        self,
        op: OperationView<'a>,
        values: impl IntoIterator<Item = ValueView<'a>>,
    ) -> Result<()> {
        let values = list::new_values(values);
        if self.erasures.is_none() {
            (0..unsafe { graftValueListGetSize(values.raw) })
                .map(|index| unsafe { ValueView::from_raw(graftValueListGet(values.raw, index)) })
                .filter_map(ValueView::argument_of)
                .try_for_each(|block| self.require_current(block))?;
            return unsafe {
                check(graftRewriterReplaceOp(
                    self.to_raw(),
                    op.to_raw(),
                    values.raw,
                ))
            };
        }
        unsafe {
            check(graftRewriterReplaceOpUses(
                self.to_raw(),
                op.to_raw(),
                values.raw,
            ))
        }?;
        self.erase(op)
    }

    /// Erases an op. Outside a conversion, only ops that were erased before it
    /// may use its results; otherwise the callback fails when it returns.
    ///
    /// # Errors
    ///
    /// If the op is [out of reach](crate#errors), or has to stay, as the root does.
    pub fn erase(self, op: OperationView<'a>) -> Result<()> {
        let Some(erasures) = self.erasures else {
            return unsafe { check(graftRewriterEraseOp(self.to_raw(), op.to_raw())) };
        };
        unsafe { check(graftRewriterCheckRemoval(self.to_raw(), op.to_raw())) }?;
        erasures.push(Erasable::Op(op));
        Ok(())
    }

    /// Makes every user of `from` use `to`.
    ///
    /// # Errors
    ///
    /// If the types differ outside a conversion, and if a value is [out of reach](crate#errors).
    pub fn replace_all_uses(self, from: ValueView<'a>, to: ValueView<'a>) -> Result<()> {
        unsafe {
            check(graftRewriterReplaceAllUses(
                self.to_raw(),
                from.to_raw(),
                to.to_raw(),
            ))
        }
    }

    /// Makes those uses of `from` for which `replace` is true use `to`. It is asked about all of
    /// them first.
    ///
    /// # Errors
    ///
    /// If the types differ, or a chosen user is [out of reach](crate#errors). No use is changed
    /// then.
    pub fn replace_some_uses(
        self,
        from: ValueView<'a>,
        to: ValueView<'a>,
        mut replace: impl FnMut(Use<'a>) -> bool,
    ) -> Result<()> {
        let mut uses = from.uses();
        uses.retain(|&each| replace(each));
        let users = list::new_ops(uses.iter().map(|each| each.user));
        let positions = index::new_list();
        unsafe {
            index::append_all(positions.raw, uses.iter().map(|each| each.index as i64));
            check(graftRewriterReplaceSomeUses(
                self.to_raw(),
                from.to_raw(),
                to.to_raw(),
                users.raw,
                positions.raw,
            ))
        }
    }

    /// Sets the operand at a position.
    ///
    /// # Errors
    ///
    /// If there is no such operand, if the value is of another context, and if it or the op is
    /// [out of reach](crate#errors).
    pub fn set_operand(
        self,
        op: OperationView<'a>,
        index: usize,
        value: ValueView<'a>,
    ) -> Result<()> {
        unsafe {
            check(graftRewriterSetOperand(
                self.to_raw(),
                op.to_raw(),
                signed(index),
                value.to_raw(),
            ))
        }
    }

    /// Sets all the values of the operand declared as `name`. Segment sizes follow.
    ///
    /// # Errors
    ///
    /// If the op declares no such operand, or one that cannot have so many values, and if it or a
    /// value is [out of reach](crate#errors).
    pub fn set_operands(
        self,
        op: OperationView<'a>,
        name: &str,
        values: impl IntoIterator<Item = ValueView<'a>>,
    ) -> Result<()> {
        let values = list::new_values(values);
        unsafe {
            check(graftRewriterSetOperands(
                self.to_raw(),
                op.to_raw(),
                string(name),
                values.raw,
            ))
        }
    }

    /// Sets an inherent or discardable attribute.
    ///
    /// # Errors
    ///
    /// `InvalidIr` if a C++ op cannot hold it under this name. It also fails for an attribute of
    /// another context, and if the op is [out of reach](crate#errors).
    pub fn set_attribute(
        self,
        op: OperationView<'a>,
        name: &str,
        value: impl Into<Attribute<'a>>,
    ) -> Result<()> {
        let value = attribute_or_null(Some(value.into()));
        unsafe {
            check(graftRewriterSetAttribute(
                self.to_raw(),
                op.to_raw(),
                string(name),
                value,
            ))
        }
    }

    /// Removes an attribute, if the op has it. A C++ op then has its default, if
    /// there is one.
    ///
    /// # Errors
    ///
    /// If the op is [out of reach](crate#errors).
    pub fn remove_attribute(self, op: OperationView<'a>, name: &str) -> Result<()> {
        unsafe {
            check(graftRewriterSetAttribute(
                self.to_raw(),
                op.to_raw(),
                string(name),
                NULL_ATTRIBUTE,
            ))
        }
    }

    /// Changes where an op is said to come from.
    ///
    /// # Errors
    ///
    /// For a location of another context, and if the op is [out of reach](crate#errors).
    pub fn set_location(self, op: OperationView<'a>, location: Location<'a>) -> Result<()> {
        unsafe {
            check(graftRewriterSetLocation(
                self.to_raw(),
                op.to_raw(),
                location.to_raw(),
            ))
        }
    }

    /// Changes the type of a result or a block argument.
    ///
    /// # Errors
    ///
    /// For a type of another context, if the value is [out of reach](crate#errors), and in a
    /// conversion, which could not take the change back.
    pub fn set_type(self, value: ValueView<'a>, r#type: impl Into<Type<'a>>) -> Result<()> {
        unsafe {
            check(graftRewriterSetType(
                self.to_raw(),
                value.to_raw(),
                r#type.into().to_raw(),
            ))
        }
    }

    /// Moves an op to where the rewriter points.
    ///
    /// # Errors
    ///
    /// If the rewriter points nowhere or into the op, if the op has to stay, and if it is
    /// [out of reach](crate#errors).
    pub fn move_op(self, op: OperationView<'a>) -> Result<()> {
        self.note_move();
        unsafe { check(graftRewriterMoveOp(self.to_raw(), op.to_raw())) }
    }

    /// Appends a block with arguments of these types, and points at its end.
    ///
    /// # Errors
    ///
    /// For a type of another context, and if the region is [out of reach](crate#errors).
    pub fn append_block(
        self,
        region: RegionView<'a>,
        arguments: &[Type<'a>],
    ) -> Result<BlockView<'a>> {
        self.builder.append_block(region, arguments)
    }

    /// Moves all the blocks of `from` to the end of `to`.
    ///
    /// # Errors
    ///
    /// If `to` lies in `from`, and if either is [out of reach](crate#errors).
    pub fn move_region(self, from: RegionView<'a>, to: RegionView<'a>) -> Result<()> {
        self.note_move();
        unsafe {
            check(graftRewriterMoveRegion(
                self.to_raw(),
                from.to_raw(),
                to.to_raw(),
            ))
        }
    }

    /// From now on, builds and moves ops to just before `op`.
    ///
    /// # Errors
    ///
    /// If the op is in no block.
    pub fn point_before(self, op: OperationView<'a>) -> Result<()> {
        self.require_place(op).map(|()| unsafe {
            mlirRewriterBaseSetInsertionPointBefore(self.to_raw(), op.to_raw())
        })
    }

    /// From now on, builds and moves ops to just after `op`.
    ///
    /// # Errors
    ///
    /// If the op is in no block.
    pub fn point_after(self, op: OperationView<'a>) -> Result<()> {
        self.require_place(op)
            .map(|()| unsafe { mlirRewriterBaseSetInsertionPointAfter(self.to_raw(), op.to_raw()) })
    }

    /// Fails for an op in no block, or in one that a conversion has erased.
    fn require_place(self, op: OperationView) -> Result<()> {
        op.require_block()?;
        op.block()
            .map_or(Ok(()), |block| self.require_current(block))
    }

    /// From now on, builds and moves ops to the start of a block.
    ///
    /// # Panics
    ///
    /// If a conversion has replaced the block.
    #[track_caller]
    pub fn point_at_start(self, block: BlockView<'a>) {
        or_panic(self.require_current(block));
        unsafe { mlirRewriterBaseSetInsertionPointToStart(self.to_raw(), block.to_raw()) }
    }

    /// From now on, builds and moves ops to the end of a block.
    ///
    /// # Panics
    ///
    /// If a conversion has replaced the block.
    #[track_caller]
    pub fn point_at_end(self, block: BlockView<'a>) {
        or_panic(self.require_current(block));
        unsafe { mlirRewriterBaseSetInsertionPointToEnd(self.to_raw(), block.to_raw()) }
    }
}

impl<'a> From<Rewriter<'a>> for Builder<'a> {
    fn from(rewriter: Rewriter<'a>) -> Self {
        rewriter.builder
    }
}

impl<'a> Deref for Rewriter<'a> {
    type Target = Builder<'a>;

    fn deref(&self) -> &Self::Target {
        &self.builder
    }
}
