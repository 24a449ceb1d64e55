// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! A lock for MLIR's global pass registry, which has none. Running passes read
//! the registry too, to parse their nested pipelines.
//!
//! A callback may run a pipeline of its own, so readers nest. With `RwLock` they
//! would deadlock behind a waiting writer.

use melior::utility::register_all_passes;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

static READERS: Mutex<usize> = Mutex::new(0);
static UNREAD: Condvar = Condvar::new();

fn readers() -> MutexGuard<'static, usize> {
    READERS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn read<T>(read: impl FnOnce() -> T) -> T {
    struct Reading;
    impl Drop for Reading {
        fn drop(&mut self) {
            *readers() -= 1;
            UNREAD.notify_all();
        }
    }

    register_all_passes();
    *readers() += 1;
    let _reading = Reading;
    read()
}

pub fn write<T>(write: impl FnOnce() -> T) -> T {
    register_all_passes();
    let _exclusive = UNREAD.wait_while(readers(), |readers| *readers > 0);
    write()
}
