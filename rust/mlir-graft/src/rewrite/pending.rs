// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What the callbacks that run on this thread have erased, and the library still sees.
//!
//! Analyses, symbol tables and copies know no rewriter, so they ask here. Views are not `Send`,
//! so no other thread can read that IR.

use super::erasures::{Erasable, Erasures};
use crate::{Error, ErrorKind, OperationView, RegionView, Result};
use std::{cell::Cell, iter, ptr};

/// One running callback, on its stack.
struct Scope {
    erasures: *const Erasures,
    outer: *const Scope,
}

thread_local! {
    static INNERMOST: Cell<*const Scope> = const { Cell::new(ptr::null()) };
}

impl Drop for Scope {
    fn drop(&mut self) {
        INNERMOST.set(self.outer);
    }
}

/// Makes `erasures` known to this thread while `callback` runs.
#[inline]
pub(super) fn during<T>(erasures: &Erasures, callback: impl FnOnce() -> T) -> T {
    let outer = INNERMOST.get();
    let scope = Scope { erasures, outer };
    INNERMOST.set(&scope);
    callback()
}

#[inline]
fn any(test: impl Fn(&Erasures) -> bool) -> bool {
    // A scope is listed only while `during` holds it and borrows its erasures.
    let innermost = unsafe { INNERMOST.get().as_ref() };
    iter::successors(innermost, |scope| unsafe { scope.outer.as_ref() })
        .map(|scope| unsafe { &*scope.erasures })
        .any(|erasures| !erasures.is_empty() && test(erasures))
}

/// Whether `op` is erased, by itself or with what holds it.
pub(crate) fn covers(op: OperationView) -> bool {
    any(|erasures| erasures.cover(op))
}

/// Fails if anything in `op` is erased.
#[inline]
pub(crate) fn require_none_in(op: OperationView, action: &str) -> Result<()> {
    refuse_if(any(|all| all.lie_in(Erasable::Op(op))), action)
}

/// Fails if anything in `region` is erased.
pub(super) fn require_none_in_region(region: RegionView, action: &str) -> Result<()> {
    let mut blocks = region.blocks().map(Erasable::Block);
    let found = blocks.any(|block| any(|all| all.contain(block) || all.lie_in(block)));
    refuse_if(found, action)
}

/// Fails if a block or a terminator in `op` is erased.
pub(crate) fn require_same_control_flow(op: OperationView, action: &str) -> Result<()> {
    refuse_if(any(|erasures| erasures.change_control_flow_in(op)), action)
}

#[inline]
fn refuse_if(is_stale: bool, action: &str) -> Result<()> {
    if is_stale { Err(stale(action)) } else { Ok(()) }
}

#[cold]
pub(crate) fn stale(action: &str) -> Error {
    let message = format!(
        "cannot {action}: what a rewriter has erased there leaves the IR only when its callback \
         returns; do this before erasing, or in another `rewrite`"
    );
    Error::with_kind(ErrorKind::Stale, message)
}
