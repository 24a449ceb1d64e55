// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `DialectInlinerInterface`.

use crate::{
    Answer, BlockView, Builder, Dialect, OperationView, RegionView, Result, ValueView,
    callback::{Model, answer, model},
    ffi::*,
    list,
};
use melior::ir::Type;

/// What becomes of the original of inlined code.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Inlining {
    /// It is moved.
    Move,
    /// It stays, and a copy is inlined.
    Clone,
}

impl Inlining {
    fn from_raw(would_be_cloned: isize) -> Self {
        if would_be_cloned == 0 {
            Self::Move
        } else {
            Self::Clone
        }
    }
}

model!(InlinerModel for GraftInlinerModel {
    isCallLegal(call: MlirOperation, callable: MlirOperation, cloned: isize, legal: *mut bool);
    isRegionLegal(owner: MlirOperation, destination: MlirRegion, source: MlirRegion, cloned: isize, legal: *mut bool);
    isOpLegal(op: MlirOperation, destination: MlirRegion, cloned: isize, legal: *mut bool);
    getReturnedValues(terminator: MlirOperation, builder: MlirRewriterBase, returned: GraftValueList);
    branchToContinuation(terminator: MlirOperation, builder: MlirRewriterBase, continuation: MlirBlock);
    materializeCallConversion(builder: MlirRewriterBase, location: MlirLocation, value: MlirValue, expected: MlirType, converted: *mut MlirValue);
});

/// How a dialect takes part in inlining. Without one, none of its ops is
/// inlined, and none of its calls is inlined through.
#[derive(Default)]
#[must_use]
pub struct Inliner(InlinerModel);

impl Inliner {
    /// An inliner that allows whatever is known to be safe.
    ///
    /// A terminator returns if it is `ReturnLike`, or [pure](crate::Op::pure) and
    /// without successors. A body that ends in any other stays a call, unless
    /// [`returned_values`](Self::returned_values) or
    /// [`branch_to_continuation`](Self::branch_to_continuation) says what it does.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says whether, at a call of this dialect, a callable may be inlined.
    pub fn call_legal_if<A: Answer<bool>>(
        mut self,
        legal: impl for<'a> Fn(OperationView<'a>, OperationView<'a>, Inlining) -> A
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.isCallLegal = Some(Box::new(move |call, callable, cloned, out| unsafe {
            answer(
                out,
                legal(
                    OperationView::from_raw(call),
                    OperationView::from_raw(callable),
                    Inlining::from_raw(cloned),
                ),
            )
        }));
        self
    }

    /// Says whether an op of this dialect lets one of its regions, the
    /// destination, take in a source region. The arguments are in that order.
    ///
    /// Without this, a source of several blocks goes only into a callable, or into
    /// a region that has several already.
    pub fn region_legal_if<A: Answer<bool>>(
        mut self,
        legal: impl for<'a> Fn(OperationView<'a>, RegionView<'a>, RegionView<'a>, Inlining) -> A
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.isRegionLegal = Some(Box::new(
            move |owner, destination, source, cloned, out| unsafe {
                let (destination, source) = (
                    RegionView::from_raw(destination),
                    RegionView::from_raw(source),
                );
                answer(
                    out,
                    legal(
                        OperationView::from_raw(owner),
                        destination,
                        source,
                        Inlining::from_raw(cloned),
                    ),
                )
            },
        ));
        self
    }

    /// Says whether an op of this dialect may go into a region.
    pub fn op_legal_if<A: Answer<bool>>(
        mut self,
        legal: impl for<'a> Fn(OperationView<'a>, RegionView<'a>, Inlining) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.isOpLegal = Some(Box::new(move |op, destination, cloned, out| unsafe {
            answer(
                out,
                legal(
                    OperationView::from_raw(op),
                    RegionView::from_raw(destination),
                    Inlining::from_raw(cloned),
                ),
            )
        }));
        self
    }

    /// For the terminator of an inlined body of one block: gives the value for
    /// each result of the call. By default, the terminator's operands.
    ///
    /// It may also be asked only to learn whether a terminator returns. No values
    /// then mean that it may not, and what it built is removed.
    pub fn returned_values(
        mut self,
        values: impl for<'a> Fn(OperationView<'a>, Builder<'a>) -> Result<Vec<ValueView<'a>>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.getReturnedValues = Some(Box::new(move |terminator, builder, returned| unsafe {
            let (terminator, builder) = Builder::with_op(terminator, builder);
            list::set_values(returned, values(terminator, builder)?);
            Ok(())
        }));
        self
    }

    /// For each terminator of an inlined body of several blocks: if it returns,
    /// builds a branch to the given block, and otherwise builds nothing. By
    /// default a terminator that is `ReturnLike` or pure becomes a `cf.br`.
    ///
    /// It may also be asked, of any body, only to learn whether a terminator
    /// returns. What it built is then removed.
    pub fn branch_to_continuation(
        mut self,
        branch: impl for<'a> Fn(OperationView<'a>, Builder<'a>, BlockView<'a>) -> Result<()>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.branchToContinuation =
            Some(Box::new(move |terminator, builder, continuation| unsafe {
                let (terminator, builder) = Builder::with_op(terminator, builder);
                branch(terminator, builder, BlockView::from_raw(continuation))
            }));
        self
    }

    /// For a call of this dialect whose types are [compatible](crate::Call::compatible_if)
    /// with the callee's, but unequal: builds one op that turns a value into a type.
    /// `None` declines, and the call stays.
    ///
    /// It is also tried beforehand. What it built is then removed.
    pub fn materialize_call_conversion(
        mut self,
        materialize: impl for<'a> Fn(
            Builder<'a>,
            ValueView<'a>,
            Type<'a>,
        ) -> Result<Option<ValueView<'a>>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.materializeCallConversion = Some(Box::new(
            move |builder, location, value, expected, out| unsafe {
                let builder = Builder::from_raw(builder, location);
                let converted = materialize(
                    builder,
                    ValueView::from_raw(value),
                    Type::from_raw(expected),
                )?;
                answer(out, converted.map_or(NULL_VALUE, ValueView::to_raw))
            },
        ));
        self
    }
}

impl Dialect {
    /// Lets the dialect take part in inlining.
    ///
    /// ```
    /// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
    /// # let registry = DialectRegistry::new();
    /// # register_all_dialects(&registry);
    /// # let context = Context::new_with_registry(&registry, true);
    /// use mlir_graft::{ContextExt, Dialect, Inliner, ModuleExt, Op};
    ///
    /// let beep = Op::new("beep").format("attr-dict");
    /// Dialect::new("calc").op(beep).inliner(Inliner::new()).load(&context)?;
    ///
    /// let mut module = context.parse_module(
    ///     "func.func private @g() { calc.beep return }
    ///      func.func @f() { call @g() : () -> () return }",
    /// )?;
    /// module.run_pipeline("inline")?;
    /// assert!(!module.print()?.contains("@g"));
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn inliner(self, inliner: Inliner) -> Self {
        unsafe { graftDialectAddInliner(self.0.raw, &inliner.0.into_raw()) };
        self
    }
}
