// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use super::lattice::Facts;
use crate::{
    Analyses, Answer, Lattice, OperationView, Result, Transfer, ValueView,
    callback::{answer, guard},
    emitted::observe,
    ffi::*,
    rewrite::pending,
};
use std::{cell::Cell, ffi::c_void, ptr, rc::Rc};

c_enum! {
    /// Where the facts of a [`DataFlow`] analysis are, and which way they go.
    FlowKind {
        /// A fact for each value. The inputs of a [`Transfer`] are the facts of the op's operands,
        /// and it waits until all have one. Its outputs are the results'. Ops without results
        /// are not visited.
        SparseForward = GraftFlowSparseForward,
        /// A fact for each value, about its uses. The inputs are the facts of the results, which
        /// may have none, and the outputs are the operands'. What decides a branch, and what a
        /// call consumes, is unknown.
        SparseBackward = GraftFlowSparseBackward,
        /// A fact between each two ops. The one input is the fact before the op, and the one
        /// output is that after it.
        DenseForward = GraftFlowDenseForward,
        /// A fact between each two ops. The one input is the fact after the op, and the one
        /// output is that before it.
        DenseBackward = GraftFlowDenseBackward,
    }
}

/// The facts that a data-flow analysis of your own has found, on MLIR's solver.
///
/// They are never computed again: after any change to the root's IR, each query fails with
/// [`Stale`](crate::ErrorKind::Stale). So collect what you mean to change before you change any
/// of it.
///
/// ```
/// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
/// # let registry = DialectRegistry::new();
/// # register_all_dialects(&registry);
/// # let context = Context::new_with_registry(&registry, true);
/// use mlir_graft::{Analyses, ContextExt, DataFlow, FlowKind, Lattice, ModuleExt, ValueView};
///
/// #[derive(Debug, PartialEq)]
/// struct Literal(bool);
///
/// impl Lattice<'_> for Literal {
///     fn unknown(_: Option<ValueView>) -> Self {
///         Literal(false)
///     }
///
///     fn join(&self, other: &Self) -> Self {
///         Literal(self.0 && other.0)
///     }
/// }
///
/// let module = context.parse_module("func.func @f() { %0 = arith.constant 1 return }")?;
/// let analyses = Analyses::new(module.view())?;
/// let flow = DataFlow::<Literal>::solve(&analyses, FlowKind::SparseForward, |op, transfer| {
///     if op.is("arith.constant") {
///         transfer.set_output(0, Literal(true));
///     }
/// })?;
/// let one = module.view().walk().find(|op| op.is("arith.constant")).unwrap();
/// assert_eq!(flow.fact(one.result(0))?, Some(&Literal(true)));
/// # Ok::<(), mlir_graft::Error>(())
/// ```
pub struct DataFlow<'a, L> {
    // It points to the state, so it is dropped first.
    handle: Owned<GraftDataFlow>,
    state: Rc<State<L>>,
    root: OperationView<'a>,
}

/// What the model's callbacks share.
struct State<L> {
    facts: Facts<L>,
    /// The caller's closure. The library calls it only while it solves.
    transfer: Cell<*mut c_void>,
}

impl<'a, L: Lattice<'a>> DataFlow<'a, L> {
    /// Solves an analysis of the root of `analyses`, on this thread.
    ///
    /// The solver carries facts along branches, in and out of regions that declare their control
    /// flow, and through calls. It leaves out code that is not reachable, and takes the unknown
    /// fact where it cannot follow. It calls `transfer` for the other ops, maybe several times
    /// each. That may borrow, and may ask `analyses`, but must not change the IR.
    ///
    /// # Errors
    ///
    /// It fails if the root is not `IsolatedFromAbove` or does not verify, if `transfer` fails, if
    /// the lattice [does not settle](Lattice::MAX_CHANGES), and if the running callback has erased
    /// something in the root.
    pub fn solve<F, A>(analyses: &Analyses<'a>, kind: FlowKind, mut transfer: F) -> Result<Self>
    where
        F: FnMut(OperationView<'a>, &Transfer<L>) -> A,
        A: Answer<()>,
    {
        let current = analyses.current()?;
        let state = Rc::new(State {
            facts: Facts::new(),
            transfer: Cell::new((&raw mut transfer).cast()),
        });
        let model = GraftDataFlowModel {
            structSize: size_of::<GraftDataFlowModel>(),
            userData: Rc::as_ptr(&state).cast_mut().cast(),
            destroy: None,
            join: Some(join::<L>),
            getUnknown: Some(unknown::<L>),
            transfer: Some(visit::<L, F, A>),
        };
        let null = GraftDataFlow {
            ptr: ptr::null_mut(),
        };
        let limit = signed(L::MAX_CHANGES.max(1));
        let raw = observe(analyses.root().context(), || {
            query(null, |out| unsafe {
                graftDataFlowSolve(current, kind as i32, limit, &model, out)
            })
        })?;
        state.transfer.set(ptr::null_mut());
        Ok(Self {
            handle: unsafe { Owned::new(raw, graftDataFlowDestroy) },
            state,
            root: analyses.root(),
        })
    }
}

impl<L> DataFlow<'_, L> {
    /// The fact of a value, or `None` if nothing gets there.
    ///
    /// # Errors
    ///
    /// For a dense analysis, and for a value outside the root. `Stale` once the IR has changed.
    #[inline]
    pub fn fact(&self, value: ValueView) -> Result<Option<&L>> {
        self.find(|out| unsafe { graftDataFlowGetFact(self.handle.raw, value.to_raw(), out) })
    }

    /// The fact just before an op runs, or `None` if nothing gets there.
    ///
    /// # Errors
    ///
    /// For a sparse analysis, and for an op outside the root. `Stale` once the IR has changed.
    pub fn fact_before(&self, op: OperationView) -> Result<Option<&L>> {
        self.find(|out| unsafe { graftDataFlowGetFactBefore(self.handle.raw, op.to_raw(), out) })
    }

    /// The fact just after an op has run, or `None` if nothing gets there.
    ///
    /// # Errors
    ///
    /// For a sparse analysis, and for an op outside the root. `Stale` once the IR has changed.
    pub fn fact_after(&self, op: OperationView) -> Result<Option<&L>> {
        self.find(|out| unsafe { graftDataFlowGetFactAfter(self.handle.raw, op.to_raw(), out) })
    }

    #[inline]
    fn find(&self, call: impl FnOnce(&mut isize) -> GraftError) -> Result<Option<&L>> {
        pending::require_none_in(self.root, "read a fact")?;
        query(0, call).map(|word| unsafe { self.state.facts.get(word) })
    }
}

unsafe extern "C" fn join<'a, L: Lattice<'a>>(
    state: *mut c_void,
    known: isize,
    added: isize,
    out: *mut isize,
) -> GraftError {
    guard(|| unsafe { answer(out, (*state.cast::<State<L>>()).facts.join(known, added)) })
}

unsafe extern "C" fn unknown<'a, L: Lattice<'a>>(
    state: *mut c_void,
    value: MlirValue,
    out: *mut isize,
) -> GraftError {
    guard(|| unsafe {
        let fact = L::unknown(ValueView::from_option_raw(value));
        answer(out, (*state.cast::<State<L>>()).facts.add(fact))
    })
}

unsafe extern "C" fn visit<'a, L, F, A>(
    state: *mut c_void,
    op: MlirOperation,
    raw: GraftTransfer,
) -> GraftError
where
    F: FnMut(OperationView<'a>, &Transfer<L>) -> A,
    A: Answer<()>,
{
    guard(|| unsafe {
        let state = &*state.cast::<State<L>>();
        let transfer = state.transfer.get().cast::<F>().as_mut();
        let transfer = transfer.expect("ops are visited only while solving");
        transfer(
            OperationView::from_raw(op),
            &Transfer::new(raw, &state.facts),
        )
        .into_result()
    })
}
