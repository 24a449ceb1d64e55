// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Naming an interface, and asking whether an op has it.

use crate::{OperationView, UserInterface, ffi::*};
use std::{fmt, ptr};

/// An interface or a trait: one of MLIR's, which are constants here, or one that
/// a dialect [declares](crate::InterfaceDefinition).
#[derive(Clone, Copy)]
pub struct Interface(Source);

#[derive(Clone, Copy)]
enum Source {
    Stock(unsafe extern "C" fn() -> GraftInterface),
    /// The address in a handle, which is good for as long as the process lives.
    User(usize),
}

impl Interface {
    pub(crate) const fn stock(get: unsafe extern "C" fn() -> GraftInterface) -> Self {
        Self(Source::Stock(get))
    }

    /// The interface that a Rust trait stands for, as in `Interface::of::<dyn Costed>()`.
    #[inline]
    pub fn of<I: UserInterface + ?Sized>() -> Self {
        Self(Source::User(I::key().handle().ptr.expose_provenance()))
    }

    /// The interface or trait that a dialect declares under this full name, in any
    /// language, now or later. It takes a lock, so keep the result.
    ///
    /// Nothing has one whose name is not of the form `dialect.Name`, and a definition
    /// that uses it reports that as a mistake.
    pub fn named(name: &str) -> Self {
        let handle = unsafe { graftInterfaceGet(string(name)) };
        Self(Source::User(handle.ptr.expose_provenance()))
    }

    /// Its name, as in `ConditionallySpeculatable` or `toy.ShapeInference`.
    #[expect(clippy::missing_panics_doc, reason = "names are UTF-8")]
    pub fn name(self) -> &'static str {
        unsafe { to_str(graftInterfaceGetName(self.to_raw())) }.expect("interface names are ASCII")
    }

    #[inline]
    pub(crate) fn to_raw(self) -> GraftInterface {
        match self.0 {
            Source::Stock(get) => unsafe { get() },
            Source::User(address) => GraftInterface {
                ptr: ptr::with_exposed_provenance_mut(address),
            },
        }
    }
}

impl fmt::Debug for Interface {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl OperationView<'_> {
    /// Whether the op has an interface. One that is only promised does not count.
    #[inline]
    pub fn has_interface(self, interface: Interface) -> bool {
        unsafe { graftOperationHasInterface(self.to_raw(), interface.to_raw()) }
    }
}
