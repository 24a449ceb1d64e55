// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `BranchOpInterface`.

use crate::{
    Answer, Constants, Fits, Interface, Op, OpView, OperationView, Result, Selection, Untyped,
    ValueView,
    callback::{Of, answer, compatibility, model, view_of},
    ffi::*,
    list,
    selection::select,
};
use melior::ir::Type;
use std::marker::PhantomData;

impl Interface {
    /// `BranchOpInterface`.
    pub const BRANCH: Self = Self::stock(graftInterfaceGetBranch);
}

model!(BranchModel for GraftBranchModel {
    getSuccessorOperands(op: MlirOperation, successor: isize, forwarded: GraftSelection, produced: *mut isize);
    getTakenSuccessor(op: MlirOperation, constants: GraftAttributeList, successor: *mut isize);
    areTypesCompatible(op: MlirOperation, operand: MlirType, argument: MlirType, compatible: *mut bool);
});

/// What a terminator passes to one of its successors.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct SuccessorOperands {
    /// How many of the successor's first arguments the op itself makes.
    pub produced: usize,
    /// The operands that become the rest.
    pub forwarded: Selection,
}

impl Answer<SuccessorOperands> for Selection {
    fn into_result(self) -> Result<SuccessorOperands> {
        Ok(SuccessorOperands {
            produced: 0,
            forwarded: self,
        })
    }
}

/// How a terminator branches to blocks.
#[must_use]
pub struct Branch<V = Untyped>(BranchModel, Of<V>);

impl Default for Branch {
    fn default() -> Self {
        Self::typed()
    }
}

impl Branch {
    /// With one successor, it passes all its operands. With several, none.
    pub fn new() -> Self {
        Self::typed()
    }
}

impl<V: OpView + 'static> Branch<V> {
    /// Starts a model as [`new`](Branch::new) does, whose callbacks are
    /// given the typed view `V`.
    pub fn typed() -> Self {
        Self(Default::default(), PhantomData)
    }

    /// Says what the successor at a position is passed. A bare [`Selection`] is
    /// an answer too.
    ///
    /// Passes add and remove forwarded operands, so they see the branch only if
    /// the op has a variadic operand for each successor, in which that successor's
    /// selection must then end. Any other branch is seen by `sccp` alone.
    pub fn successor_operands<A: Answer<SuccessorOperands>>(
        mut self,
        operands: impl Fn(V::At<'_>, usize) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.getSuccessorOperands =
            Some(Box::new(move |op, successor, forwarded, produced| unsafe {
                let passed = operands(view_of::<V>(op), successor as usize).into_result()?;
                select(forwarded, passed.forwarded)?;
                answer(produced, signed(passed.produced))
            }));
        self
    }

    /// Gives the position of the successor that is taken, if the constants decide it.
    pub fn taken_successor<A: Answer<Option<usize>>>(
        mut self,
        taken: impl for<'a> Fn(V::At<'a>, V::Constants<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.getTakenSuccessor = Some(Box::new(move |op, constants, out| unsafe {
            let taken = Constants::ask::<V, _>(op, constants, &taken)?;
            answer(out, taken.into_result()?.map_or(-1, signed))
        }));
        self
    }

    /// Accepts some unequal pairs of an operand's type and its argument's.
    pub fn compatible_if<A: Answer<bool>>(
        mut self,
        compatible: impl for<'a> Fn(V::At<'a>, Type<'a>, Type<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.areTypesCompatible = Some(Box::new(compatibility::<V, _>(compatible)));
        self
    }
}

impl<V: OpView + 'static> Op<V> {
    /// Tells passes how a terminator branches to its successors.
    ///
    /// ```
    /// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
    /// # let registry = DialectRegistry::new();
    /// # register_all_dialects(&registry);
    /// # let context = Context::new_with_registry(&registry, true);
    /// use mlir_graft::{
    ///     Branch, ContextExt, Dialect, ModuleExt, Op, Selection, SuccessorOperands, Trait,
    ///     types,
    /// };
    ///
    /// let passing = Branch::new().successor_operands(|_, _| SuccessorOperands {
    ///     produced: 0,
    ///     forwarded: Selection::Part("values"),
    /// });
    /// let jump = Op::new("jump")
    ///     .variadic_operand("values", types::ANY)
    ///     .successor("target")
    ///     .traits([Trait::Terminator])
    ///     .branch(passing);
    /// Dialect::new("calc").op(jump).load(&context)?;
    ///
    /// let module = context.parse_module(
    ///     r#"func.func @f(%x: i32) {
    ///          "calc.jump"(%x)[^next] : (i32) -> ()
    ///        ^next(%y: i32):
    ///          return
    ///        }"#,
    /// )?;
    /// let jump = module.view().walk().find(|op| op.is("calc.jump")).unwrap();
    /// assert_eq!(jump.successor_operands(0)?, [Some(jump.operand(0))]);
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn branch(self, branch: Branch<impl Fits<V>>) -> Self {
        self.model(graftOpDefinitionAddBranch, branch.0)
    }
}

impl<'a> OperationView<'a> {
    /// The value for each argument of a successor, or `None` for one that the op produces.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` if there is no such successor. `Unsupported` if the op lacks the
    /// interface, and `InvalidIr` if it was left malformed. A callback's failure is returned.
    pub fn successor_operands(self, successor: usize) -> Result<Vec<Option<ValueView<'a>>>> {
        unsafe {
            let values = query(list::new_values([]), |values| {
                graftOperationGetSuccessorOperands(self.to_raw(), signed(successor), values.raw)
            })?;
            Ok((0..graftValueListGetSize(values.raw))
                .map(|index| ValueView::from_option_raw(graftValueListGet(values.raw, index)))
                .collect())
        }
    }
}
