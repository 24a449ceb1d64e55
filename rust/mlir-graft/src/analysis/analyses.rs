// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{
    BlockView, IntRange, OperationView, Ranges, Result, ValueView, ffi::*, list, rewrite::pending,
};
use melior::ir::Attribute;

c_enum! {
    /// Whether two values refer to the same memory.
    Aliasing {
        /// They may.
        MayAlias = GraftMayAlias,
        /// They never do.
        NoAlias = GraftNoAlias,
        /// Both come from the same buffer, though maybe from different parts of it.
        MustAlias = GraftMustAlias,
    }
}

/// What an op may do to a buffer.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct BufferAccess {
    /// Whether it may read the buffer.
    pub may_read: bool,
    /// Whether it may write or free the buffer.
    pub may_write: bool,
}

/// What MLIR can work out about the IR in one op, its root.
///
/// Each analysis is computed when it is first asked, and again after a change through this
/// crate. So a [`Rewriter`](crate::Rewriter) may go on beside it. But what that erases or
/// replaces leaves the IR only when its callback returns, and until then a query fails with
/// [`Stale`](crate::ErrorKind::Stale). Only dominance goes on, unless a block or a terminator
/// is erased.
///
/// A query fails with [`InvalidArgument`](crate::ErrorKind::InvalidArgument) for what lies
/// outside the root, and with [`InvalidIr`](crate::ErrorKind::InvalidIr) if the analysis must be
/// computed from IR that does not verify.
///
/// ```
/// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
/// # let registry = DialectRegistry::new();
/// # register_all_dialects(&registry);
/// # let context = Context::new_with_registry(&registry, true);
/// use mlir_graft::{Analyses, ContextExt, ModuleExt, int_value};
///
/// let module = context.parse_module(
///     "func.func @f() -> i32 {
///        %two = arith.constant 2 : i32
///        %four = arith.addi %two, %two : i32
///        return %four : i32
///      }",
/// )?;
/// let sum = module.view().walk().find(|op| op.is("arith.addi")).unwrap();
///
/// let analyses = Analyses::new(module.view())?;
/// assert!(analyses.value_dominates(sum.operand(0), sum)?);
/// assert_eq!(analyses.constant(sum.result(0))?.and_then(int_value), Some(4));
/// # Ok::<(), mlir_graft::Error>(())
/// ```
pub struct Analyses<'a> {
    handle: Owned<GraftAnalyses>,
    root: OperationView<'a>,
    ranges: Ranges<'static>,
}

impl<'a> Analyses<'a> {
    /// The analyses of `root`. In a pass, on the op that it runs on, they are those of MLIR's
    /// cache.
    ///
    /// # Errors
    ///
    /// None at present: nothing is computed yet, so mistakes in the IR show only in the queries.
    pub fn new(root: OperationView<'a>) -> Result<Self> {
        let null = GraftAnalyses {
            ptr: std::ptr::null_mut(),
        };
        let raw = query(null, |out| unsafe {
            graftAnalysesCreate(root.to_raw(), out)
        })?;
        Ok(Self {
            handle: unsafe { Owned::new(raw, graftAnalysesDestroy) },
            root,
            ranges: Ranges::new(),
        })
    }

    /// The op whose IR is analysed.
    pub fn root(&self) -> OperationView<'a> {
        self.root
    }

    /// The handle, unless the library would count what is erased.
    pub(super) fn current(&self) -> Result<GraftAnalyses> {
        pending::require_none_in(self.root, "analyse the IR").map(|()| self.handle.raw)
    }

    /// The handle, unless what is erased bears on dominance.
    fn for_dominance(&self) -> Result<GraftAnalyses> {
        pending::require_same_control_flow(self.root, "find dominance").map(|()| self.handle.raw)
    }

    /// Says that the IR has been changed through melior, which the analyses do not see.
    pub fn invalidate(&self) {
        unsafe { graftAnalysesInvalidate(self.handle.raw) }
    }

    /// Leaves the analyses of a pass in MLIR's cache for later passes, unless they are stale
    /// when it ends. Outside a pass it does nothing.
    pub fn preserve(&self) {
        unsafe { graftAnalysesPreserve(self.handle.raw) }
    }
}

/// # Dominance
impl<'a> Analyses<'a> {
    /// Whether `op` lies on every path to `other`. An op dominates itself and what it holds.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for what lies outside the root, `InvalidIr` if the root does not verify,
    /// and `Stale` in a conversion, or if the running callback has erased a block or a terminator.
    pub fn dominates(&self, op: OperationView, other: OperationView) -> Result<bool> {
        let raw = self.for_dominance()?;
        query(false, |out| unsafe {
            graftAnalysesDominates(raw, op.to_raw(), other.to_raw(), out)
        })
    }

    /// Whether `op` lies on every path from `other` to the end of its region.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for what lies outside the root, `InvalidIr` if the root does not verify,
    /// and `Stale` in a conversion, or if the running callback has erased a block or a terminator.
    pub fn post_dominates(&self, op: OperationView, other: OperationView) -> Result<bool> {
        let raw = self.for_dominance()?;
        query(false, |out| unsafe {
            graftAnalysesPostDominates(raw, op.to_raw(), other.to_raw(), out)
        })
    }

    /// Whether `block` lies on every path to `other`.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for what lies outside the root, `InvalidIr` if the root does not verify,
    /// and `Stale` in a conversion, or if the running callback has erased a block or a terminator.
    pub fn block_dominates(&self, block: BlockView, other: BlockView) -> Result<bool> {
        let raw = self.for_dominance()?;
        query(false, |out| unsafe {
            graftAnalysesBlockDominates(raw, block.to_raw(), other.to_raw(), out)
        })
    }

    /// Whether `block` lies on every path from `other` to the end of its region.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for what lies outside the root, `InvalidIr` if the root does not verify,
    /// and `Stale` in a conversion, or if the running callback has erased a block or a terminator.
    pub fn block_post_dominates(&self, block: BlockView, other: BlockView) -> Result<bool> {
        let raw = self.for_dominance()?;
        query(false, |out| unsafe {
            graftAnalysesBlockPostDominates(raw, block.to_raw(), other.to_raw(), out)
        })
    }

    /// Whether `op` may use `value`: it is defined earlier on every path, and no
    /// `IsolatedFromAbove` op lies between them.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for what lies outside the root, `InvalidIr` if the root does not verify,
    /// and `Stale` in a conversion, or if the running callback has erased a block or a terminator.
    pub fn value_dominates(&self, value: ValueView, op: OperationView) -> Result<bool> {
        let raw = self.for_dominance()?;
        query(false, |out| unsafe {
            graftAnalysesValueDominates(raw, value.to_raw(), op.to_raw(), out)
        })
    }

    /// The nearest other block that dominates `block`. It is `None` for a region's first block,
    /// and for one that no branch reaches.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for what lies outside the root, `InvalidIr` if the root does not verify,
    /// and `Stale` in a conversion, or if the running callback has erased a block or a terminator.
    pub fn immediate_dominator(&self, block: BlockView) -> Result<Option<BlockView<'a>>> {
        let raw = self.for_dominance()?;
        query(NULL_BLOCK, |out| unsafe {
            graftAnalysesGetImmediateDominator(raw, block.to_raw(), out)
        })
        .map(|raw| unsafe { BlockView::from_option_raw(raw) })
    }

    /// The nearest other block that follows `block` on every path, if its region has one.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for what lies outside the root, `InvalidIr` if the root does not verify,
    /// and `Stale` in a conversion, or if the running callback has erased a block or a terminator.
    pub fn immediate_post_dominator(&self, block: BlockView) -> Result<Option<BlockView<'a>>> {
        let raw = self.for_dominance()?;
        query(NULL_BLOCK, |out| unsafe {
            graftAnalysesGetImmediatePostDominator(raw, block.to_raw(), out)
        })
        .map(|raw| unsafe { BlockView::from_option_raw(raw) })
    }
}

/// # Liveness
///
/// A region may run again, so a value from outside an op that is used in it, or after it, is
/// live all through its regions.
impl<'a> Analyses<'a> {
    /// The values that are live at the start of a block, in the order of their definitions.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for what lies outside the root, `InvalidIr` if the root does not verify,
    /// and `Stale` in a conversion, or if the running callback has erased something in the root.
    pub fn live_in(&self, block: BlockView) -> Result<Vec<ValueView<'a>>> {
        let raw = self.current()?;
        list::query_values(|out| unsafe { graftAnalysesGetLiveIn(raw, block.to_raw(), out) })
    }

    /// The values that are live at the end of a block, in the order of their definitions.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for what lies outside the root, `InvalidIr` if the root does not verify,
    /// and `Stale` in a conversion, or if the running callback has erased something in the root.
    pub fn live_out(&self, block: BlockView) -> Result<Vec<ValueView<'a>>> {
        let raw = self.current()?;
        list::query_values(|out| unsafe { graftAnalysesGetLiveOut(raw, block.to_raw(), out) })
    }

    /// Whether no op that may run after `op` uses `value`, until that is defined again. It is
    /// false for a value that `op` comes before, in one block.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for what lies outside the root, `InvalidIr` if the root does not verify,
    /// and `Stale` in a conversion, or if the running callback has erased something in the root.
    pub fn is_dead_after(&self, value: ValueView, op: OperationView) -> Result<bool> {
        let raw = self.current()?;
        query(false, |out| unsafe {
            graftAnalysesIsDeadAfter(raw, value.to_raw(), op.to_raw(), out)
        })
    }
}

/// # Aliases
impl Analyses<'_> {
    /// Whether two values of one function refer to the same memory.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for what lies outside the root, `InvalidIr` if the root does not verify,
    /// and `Stale` in a conversion, or if the running callback has erased something in the root. A
    /// callback's failure is returned.
    pub fn alias(&self, value: ValueView, other: ValueView) -> Result<Aliasing> {
        let raw = self.current()?;
        query(GraftMayAlias, |out| unsafe {
            graftAnalysesAlias(raw, value.to_raw(), other.to_raw(), out)
        })?
        .try_into()
    }

    /// Whether `op`, or an op in it, may read or write what `buffer` refers to.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for what lies outside the root, `InvalidIr` if the root does not verify,
    /// and `Stale` in a conversion, or if the running callback has erased something in the root. A
    /// callback's failure is returned.
    pub fn access(&self, op: OperationView, buffer: ValueView) -> Result<BufferAccess> {
        let raw = self.current()?;
        let any = BufferAccess {
            may_read: true,
            may_write: true,
        };
        query(any, |out| unsafe {
            let (reads, writes) = (&mut out.may_read, &mut out.may_write);
            graftAnalysesGetAccess(raw, op.to_raw(), buffer.to_raw(), reads, writes)
        })
    }
}

/// # Slices
///
/// An op depends on those whose results it, or an op in it, uses. A slice does not go through
/// the arguments of blocks.
impl<'a> Analyses<'a> {
    /// The ops that `op` depends on, directly or not, each after those that it depends on.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for what lies outside the root, `InvalidIr` if the root does not verify,
    /// and `Stale` in a conversion, or if the running callback has erased something in the root.
    pub fn backward_slice(&self, op: OperationView) -> Result<Vec<OperationView<'a>>> {
        let raw = self.current()?;
        list::query_ops(|out| unsafe { graftAnalysesGetBackwardSlice(raw, op.to_raw(), out) })
    }

    /// The ops that depend on `op`, directly or not, each after those that it depends on.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for what lies outside the root, `InvalidIr` if the root does not verify,
    /// and `Stale` in a conversion, or if the running callback has erased something in the root.
    pub fn forward_slice(&self, op: OperationView) -> Result<Vec<OperationView<'a>>> {
        let raw = self.current()?;
        list::query_ops(|out| unsafe { graftAnalysesGetForwardSlice(raw, op.to_raw(), out) })
    }
}

/// # MLIR's own data flow
///
/// It goes across calls. These queries fail unless the root is `IsolatedFromAbove`.
impl<'a> Analyses<'a> {
    /// Whether a block may run, given the constants that decide branches.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for what lies outside the root, `InvalidIr` if the root does not verify,
    /// and `Stale` in a conversion, or if the running callback has erased something in the root. A
    /// callback's failure is returned.
    pub fn is_reachable(&self, block: BlockView) -> Result<bool> {
        let raw = self.current()?;
        query(true, |out| unsafe {
            graftAnalysesIsReachable(raw, block.to_raw(), out)
        })
    }

    /// The constant that `sccp` would find for a value, if any.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for what lies outside the root, `InvalidIr` if the root does not verify,
    /// and `Stale` in a conversion, or if the running callback has erased something in the root. A
    /// callback's failure is returned.
    pub fn constant(&self, value: ValueView) -> Result<Option<Attribute<'a>>> {
        let raw = self.current()?;
        query(NULL_ATTRIBUTE, |out| unsafe {
            graftAnalysesGetConstant(raw, value.to_raw(), out)
        })
        .map(|raw| unsafe { Attribute::from_option_raw(raw) })
    }

    /// The range of an integer. It is `None` for a value of another type, and for one that is
    /// never computed.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for what lies outside the root, `InvalidIr` if the root does not verify,
    /// and `Stale` in a conversion, or if the running callback has erased something in the root. A
    /// callback's failure is returned.
    pub fn range(&self, value: ValueView) -> Result<Option<IntRange<'_>>> {
        let raw = self.current()?;
        self.ranges
            .query(|table, out| unsafe { graftAnalysesGetRange(raw, value.to_raw(), table, out) })
    }
}
