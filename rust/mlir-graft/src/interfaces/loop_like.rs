// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `LoopLikeOpInterface`.

use crate::{
    Answer, Index, Interface, Op, OpView, OperationView, Result, Selection, ValueView,
    callback::{model, view_of},
    ffi::*,
    list,
};
use std::{marker::PhantomData, ops::RangeBounds, ptr};

/// Where a callback describes a loop. All of it is optional, and its methods chain.
#[derive(Clone, Copy)]
pub struct Loop<'a> {
    raw: GraftLoop,
    _scope: Invariant<'a>,
}

impl<'a> Loop<'a> {
    /// Adds a region that repeats. If none is added, all of them do.
    pub fn region(self, region: usize) -> Self {
        unsafe { graftLoopAddRegion(self.raw, signed(region)) };
        self
    }

    /// Adds an induction variable, which is an entry argument of one of the op's
    /// regions, with its bounds and step. `upper` is exclusive.
    pub fn induction_variable(
        self,
        variable: ValueView<'a>,
        lower: impl Into<Index<'a>>,
        upper: impl Into<Index<'a>>,
        step: impl Into<Index<'a>>,
    ) -> Self {
        unsafe {
            graftLoopAddInductionVariable(self.raw, variable.to_raw());
            lower.into().append_to(graftLoopGetLowerBounds(self.raw));
            upper.into().append_to(graftLoopGetUpperBounds(self.raw));
            step.into().append_to(graftLoopGetSteps(self.raw));
        }
        self
    }

    /// Gives the operands that start the loop-carried values.
    pub fn inits(self, inits: Selection) -> Self {
        unsafe { inits.write(graftLoopGetInits(self.raw)) };
        self
    }

    /// Gives the entry arguments of a region that receive the loop-carried values.
    pub fn iteration_arguments(self, region: usize, arguments: impl RangeBounds<usize>) -> Self {
        let (start, count) = span(arguments);
        unsafe { graftLoopSetIterationArguments(self.raw, signed(region), start, count) };
        self
    }

    /// Gives the operands of a region's terminator that are their next values.
    pub fn yielded_values(self, region: usize, operands: impl RangeBounds<usize>) -> Self {
        let (start, count) = span(operands);
        unsafe { graftLoopSetYieldedValues(self.raw, signed(region), start, count) };
        self
    }

    /// Gives the op's results that are their last values.
    pub fn results(self, results: impl RangeBounds<usize>) -> Self {
        let (start, count) = span(results);
        unsafe { graftLoopSetResults(self.raw, start, count) };
        self
    }
}

/// How a loop counts. Each list is empty if the loop does not tell.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct LoopBounds<'a> {
    /// The induction variables.
    pub variables: Vec<ValueView<'a>>,
    /// Where each starts.
    pub lower: Vec<Index<'a>>,
    /// What each stays below.
    pub upper: Vec<Index<'a>>,
    /// What each is increased by.
    pub steps: Vec<Index<'a>>,
}

impl Interface {
    /// `LoopLikeOpInterface`.
    pub const LOOP_LIKE: Self = Self::stock(graftInterfaceGetLoopLike);
}

model!(LoopModel for GraftLoopLikeModel {
    describe(op: MlirOperation, sink: GraftLoop);
});

impl<V: OpView + 'static> Op<V> {
    /// Makes the op a loop in which all regions repeat. That is enough for hoisting.
    ///
    /// ```
    /// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
    /// # let registry = DialectRegistry::new();
    /// # register_all_dialects(&registry);
    /// # let context = Context::new_with_registry(&registry, true);
    /// use mlir_graft::{ContextExt, Dialect, ModuleExt, Op, Trait};
    ///
    /// let forever = Op::new("forever")
    ///     .region("body")
    ///     .traits([Trait::SingleBlock, Trait::NoTerminator])
    ///     .format("$body attr-dict")
    ///     .loop_like();
    /// Dialect::new("calc").op(forever).load(&context)?;
    ///
    /// let mut module = context.parse_module(
    ///     "func.func @f(%x: i32) { calc.forever { %y = arith.muli %x, %x : i32 } return }",
    /// )?;
    /// module.run_pipeline("loop-invariant-code-motion")?;
    /// let product = module.view().walk().find(|op| op.is("arith.muli")).unwrap();
    /// assert!(product.parent().unwrap().is("func.func"));
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn loop_like(self) -> Self {
        self.step(|op| unsafe { graftOpDefinitionAddLoopLike(op, ptr::null()) })
    }

    /// Makes the op a loop, which a callback describes.
    pub fn loop_like_with<A: Answer<()>>(
        self,
        describe: impl for<'a> Fn(V::At<'a>, Loop<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        let model = LoopModel {
            describe: Some(Box::new(move |op, raw| {
                describe(
                    unsafe { view_of::<V>(op) },
                    Loop {
                        raw,
                        _scope: PhantomData,
                    },
                )
                .into_result()
            })),
        };
        self.model(graftOpDefinitionAddLoopLike, model)
    }
}

impl<'a> OperationView<'a> {
    /// How the loop counts.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn loop_bounds(self) -> Result<LoopBounds<'a>> {
        unsafe {
            let lists = [(); 3].map(|()| Owned::new(graftIndexListCreate(), graftIndexListDestroy));
            let variables = query(list::new_values([]), |variables| {
                graftOperationGetLoopBounds(
                    self.to_raw(),
                    variables.raw,
                    lists[0].raw,
                    lists[1].raw,
                    lists[2].raw,
                )
            })?;
            let [lower, upper, steps] = lists.map(|list| Index::read_all(list.raw));
            Ok(LoopBounds {
                variables: list::values(variables.raw),
                lower,
                upper,
                steps,
            })
        }
    }
}
