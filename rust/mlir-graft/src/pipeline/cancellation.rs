// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{Result, error::check, ffi::*};
use std::{fmt, sync::Arc};

/// A request to [stop](crate::RunOptions::cancellation) runs of pipelines, which any thread may
/// make. Its clones are the same request.
#[derive(Clone)]
pub struct Cancellation(Arc<Flag>);

struct Flag(Owned<GraftCancellation>);

// The library's flag is atomic.
unsafe impl Send for Flag {}
unsafe impl Sync for Flag {}

impl Cancellation {
    /// A request that has not been made yet.
    pub fn new() -> Self {
        let raw = unsafe { Owned::new(graftCancellationCreate(), graftCancellationDestroy) };
        Self(Arc::new(Flag(raw)))
    }

    /// Makes the request. It holds for good, and for every run that has it.
    pub fn cancel(&self) {
        unsafe { graftCancellationCancel(self.to_raw()) }
    }

    /// Whether the request has been made.
    pub fn is_cancelled(&self) -> bool {
        unsafe { graftCancellationIsCancelled(self.to_raw()) }
    }

    pub(super) fn to_raw(&self) -> GraftCancellation {
        self.0.0.raw
    }
}

impl Default for Cancellation {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Cancellation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Cancellation")
            .field("is_cancelled", &self.is_cancelled())
            .finish()
    }
}

/// Asks whether the run that this thread works for may go on. A
/// callback that takes long calls it now and then, with `?`.
///
/// # Errors
///
/// `Cancelled` or `TimedOut` if the run is to stop.
pub fn check_interruption() -> Result<()> {
    unsafe { check(graftCheckInterruption()) }
}
