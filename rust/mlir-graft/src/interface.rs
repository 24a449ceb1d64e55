// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Asking whether an op has an interface.

use crate::{OperationView, ffi::*};
use std::fmt;

/// One of MLIR's op interfaces.
#[derive(Clone, Copy)]
pub struct Interface(pub(crate) unsafe extern "C" fn() -> GraftInterface);

impl Interface {
    /// MLIR's name for it, as in `ConditionallySpeculatable`.
    pub fn name(self) -> &'static str {
        unsafe { to_str(graftInterfaceGetName(self.to_raw())) }.expect("interface names are ASCII")
    }

    pub(crate) fn to_raw(self) -> GraftInterface {
        unsafe { self.0() }
    }
}

impl fmt::Debug for Interface {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl OperationView<'_> {
    /// Whether the op has an interface. One that is only promised does not count.
    pub fn has_interface(self, interface: Interface) -> bool {
        unsafe { graftOperationHasInterface(self.to_raw(), interface.to_raw()) }
    }
}
