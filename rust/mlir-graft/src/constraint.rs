// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What type and attribute constraints share: they can be constants, and can be
//! used any number of times although C consumes them.

use crate::ffi::Owned;
use std::sync::Arc;

#[derive(Clone)]
pub enum Source<T: Copy> {
    Constant(fn() -> T),
    Shared {
        original: Arc<Owned<T>>,
        clone: unsafe extern "C" fn(T) -> T,
    },
}

// A constraint is immutable, and its callbacks are `Send + Sync`.
unsafe impl<T: Copy> Send for Source<T> {}
unsafe impl<T: Copy> Sync for Source<T> {}

impl<T: Copy> Source<T> {
    pub unsafe fn shared(
        raw: T,
        clone: unsafe extern "C" fn(T) -> T,
        destroy: unsafe extern "C" fn(T),
    ) -> Self {
        Self::Shared {
            original: Arc::new(unsafe { Owned::new(raw, destroy) }),
            clone,
        }
    }

    /// A new handle, for a function that consumes it.
    pub fn create(&self) -> T {
        match self {
            Self::Constant(create) => create(),
            Self::Shared { original, clone } => unsafe { clone(original.raw) },
        }
    }
}

/// Declares constraints that are constants, each with its name in ODS.
macro_rules! constants {
    ($type:ident: $($name:ident = $ods:literal, $create:expr;)*) => {$(
        #[doc = concat!("ODS's `", $ods, "`.")]
        pub const $name: $type = $type(Source::Constant(|| unsafe { $create }));
    )*};
}
pub(crate) use constants;
