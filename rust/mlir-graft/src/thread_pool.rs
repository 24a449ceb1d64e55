// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Workers that contexts share.

use crate::{Result, ffi::*};
use std::{fmt, ptr, sync::Arc};

/// Worker threads for any number of contexts, which otherwise each start one for each core.
/// Its clones are the same pool.
///
/// Each context that [uses it](crate::ContextExt::set_thread_pool_checked) keeps it alive, so
/// they may be dropped in any order and on any thread. The last drop waits for the threads to end.
/// A callback must not wait for another thread's use of the pool, which may need its thread.
///
/// ```
/// use mlir_graft::{ContextExt, ThreadPool, melior::Context};
///
/// let pool = ThreadPool::new(2)?;
/// let mut context = Context::new();
/// context.set_thread_pool_checked(&pool)?;
/// assert_eq!(context.thread_count(), 2);
/// # Ok::<(), mlir_graft::Error>(())
/// ```
#[derive(Clone)]
pub struct ThreadPool(Arc<Share>);

// The last share must not be dropped by one of the pool's threads, and never is. They run Rust
// only for a context that has a share, and which its own thread has borrowed and waits for.
struct Share(Owned<GraftThreadPool>);

// The library's pool has a lock, and counts its shares atomically.
unsafe impl Send for Share {}
unsafe impl Sync for Share {}

impl ThreadPool {
    /// Makes a pool of at most `size` threads, or of one for each core if that is 0. They start
    /// when there is work for them.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for more than 4,096.
    pub fn new(size: usize) -> Result<Self> {
        let ptr = ptr::null_mut();
        let raw = query(GraftThreadPool { ptr }, |pool| unsafe {
            graftThreadPoolCreate(signed(size), pool)
        })?;
        let share = Share(unsafe { Owned::new(raw, graftThreadPoolDestroy) });
        Ok(Self(Arc::new(share)))
    }

    /// The most threads that it will have.
    pub fn size(&self) -> usize {
        unsafe { graftThreadPoolGetSize(self.to_raw()) as usize }
    }

    pub(crate) fn to_raw(&self) -> GraftThreadPool {
        self.0.0.raw
    }
}

impl fmt::Debug for ThreadPool {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("ThreadPool")
            .field("size", &self.size())
            .finish()
    }
}
