// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{Analyses, OperationView, Result, ffi::*, index, list};

/// # The call graph
///
/// Unlike MLIR's, it has the calls that forward only some of their values. A query fails with
/// [`Unsupported`](crate::ErrorKind::Unsupported) for an op that is no call, or no callable,
/// where it needs one.
impl<'a> Analyses<'a> {
    /// All callables, in groups of those that call each other, callees before their callers.
    ///
    /// # Errors
    ///
    /// `InvalidIr` if the root does not verify, and [`Stale`](Analyses) in a conversion, or if the
    /// running callback has erased something in the root.
    pub fn callables(&self) -> Result<Vec<Vec<OperationView<'a>>>> {
        let raw = self.current()?;
        let callables = list::new_ops([]);
        let sizes = index::query_constants(|sizes| unsafe {
            graftAnalysesGetCallables(raw, callables.raw, sizes)
        })?;
        let mut callables = unsafe { list::ops(callables.raw) }.into_iter();
        let group = |size| callables.by_ref().take(size as usize).collect();
        Ok(sizes.into_iter().map(group).collect())
    }

    /// What a call goes to, if that is known and in the root.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op is no call. `InvalidArgument` for what lies outside the root,
    /// `InvalidIr` if the root does not verify, and `Stale` in a conversion, or if the running
    /// callback has erased something in the root.
    pub fn callee(&self, call: OperationView) -> Result<Option<OperationView<'a>>> {
        let raw = self.current()?;
        query(NULL_OPERATION, |out| unsafe {
            graftAnalysesGetCallee(raw, call.to_raw(), out)
        })
        .map(|raw| unsafe { OperationView::from_option_raw(raw) })
    }

    /// The calls that a callable makes.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op is not callable. `InvalidArgument` for what lies outside the root,
    /// `InvalidIr` if the root does not verify, and `Stale` in a conversion, or if the running
    /// callback has erased something in the root.
    pub fn calls_in(&self, callable: OperationView) -> Result<Vec<OperationView<'a>>> {
        let raw = self.current()?;
        list::query_ops(|out| unsafe { graftAnalysesGetCallsIn(raw, callable.to_raw(), out) })
    }

    /// The calls that are known to go to a callable.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op is not callable. `InvalidArgument` for what lies outside the root,
    /// `InvalidIr` if the root does not verify, and `Stale` in a conversion, or if the running
    /// callback has erased something in the root.
    pub fn calls_to(&self, callable: OperationView) -> Result<Vec<OperationView<'a>>> {
        let raw = self.current()?;
        list::query_ops(|out| unsafe { graftAnalysesGetCallsTo(raw, callable.to_raw(), out) })
    }

    /// Whether a callable may have callers that [`calls_to`](Self::calls_to) does not list: it is
    /// public or no symbol, or its address is taken, or its table is not in the root.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op is not callable. `InvalidArgument` for what lies outside the root,
    /// `InvalidIr` if the root does not verify, and `Stale` in a conversion, or if the running
    /// callback has erased something in the root.
    pub fn has_unknown_callers(&self, callable: OperationView) -> Result<bool> {
        let raw = self.current()?;
        query(true, |out| unsafe {
            graftAnalysesHasUnknownCallers(raw, callable.to_raw(), out)
        })
    }

    /// Whether known calls lead from a callable back to it.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op is not callable. `InvalidArgument` for what lies outside the root,
    /// `InvalidIr` if the root does not verify, and `Stale` in a conversion, or if the running
    /// callback has erased something in the root.
    pub fn is_recursive(&self, callable: OperationView) -> Result<bool> {
        let raw = self.current()?;
        query(true, |out| unsafe {
            graftAnalysesIsRecursive(raw, callable.to_raw(), out)
        })
    }
}
