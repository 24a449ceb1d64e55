// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! From the library's tree of values to Rust's types.

use crate::ffi::*;
use std::marker::PhantomData;

/// A value in a description, or a missing one, which reads as empty.
#[derive(Clone, Copy)]
pub struct Entry<'d> {
    raw: GraftEntry,
    _tree: PhantomData<&'d ()>,
}

impl<'d> Entry<'d> {
    pub fn root(tree: &'d Owned<GraftDescription>) -> Self {
        Self {
            raw: unsafe { graftDescriptionGetRoot(tree.raw) },
            _tree: PhantomData,
        }
    }

    /// A member of an object.
    pub fn get<T: Read>(self, key: &str) -> T {
        let raw = unsafe { graftEntryGet(self.raw, string(key)) };
        T::read(Self { raw, ..self })
    }
}

pub trait Read {
    fn read(entry: Entry) -> Self;
}

impl Read for String {
    fn read(entry: Entry) -> Self {
        Self::from_utf8_lossy(unsafe { to_bytes(graftEntryGetString(entry.raw)) }).into_owned()
    }
}

impl Read for bool {
    fn read(entry: Entry) -> Self {
        unsafe { graftEntryGetBool(entry.raw) }
    }
}

impl Read for i64 {
    fn read(entry: Entry) -> Self {
        unsafe { graftEntryGetInt(entry.raw) }
    }
}

impl Read for usize {
    fn read(entry: Entry) -> Self {
        i64::read(entry).try_into().unwrap_or(0)
    }
}

impl<T: Read> Read for Option<T> {
    fn read(entry: Entry) -> Self {
        (!entry.raw.ptr.is_null()).then(|| T::read(entry))
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(entry: Entry) -> Self {
        let element = |index| Entry {
            raw: unsafe { graftEntryGetAt(entry.raw, index) },
            ..entry
        };
        (0..unsafe { graftEntryGetSize(entry.raw) })
            .map(element)
            .map(T::read)
            .collect()
    }
}

/// Declares a struct whose fields are read from the members of these names.
macro_rules! record {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty = $key:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Eq, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl Read for $name {
            fn read(entry: Entry) -> Self {
                Self { $($field: entry.get($key),)* }
            }
        }
    };
}
pub(super) use record;

/// Declares an enum that is read from one of these strings.
macro_rules! keywords {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $keyword:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$doc])* $variant,)*
            /// The description does not say, or says what this crate does not know.
            Unknown,
        }

        impl Read for $name {
            fn read(entry: Entry) -> Self {
                match String::read(entry).as_str() {
                    $($keyword => Self::$variant,)*
                    _ => Self::Unknown,
                }
            }
        }
    };
}
pub(super) use keywords;
