// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Reading definitions from IRDL.

use crate::{Dialect, Kind, Op, OpView, Result, error::check, ffi::*};
use std::path::Path;

/// What IRDL defines becomes first-class: attributes are inherent, and traits, a
/// format and models can be added.
impl Dialect {
    /// Adds the ops, types and attributes of the `irdl.dialect` that has this
    /// dialect's name. Other dialects that they name become dependencies.
    ///
    /// # Errors
    ///
    /// If the text is invalid, has no such dialect, or uses `irdl.c_pred`.
    pub fn import_irdl(self, source: &str) -> Result<Self> {
        unsafe { check(graftDialectImportIrdl(self.0.raw, string(source))) }.map(|()| self)
    }

    /// Reads a file of text, as [`import_irdl`](Self::import_irdl) reads a string.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, and where [`import_irdl`](Self::import_irdl) fails.
    pub fn import_irdl_file(self, file: impl AsRef<Path>) -> Result<Self> {
        unsafe { check(graftDialectImportIrdlFile(self.0.raw, path(file.as_ref()))) }.map(|()| self)
    }

    /// Adds what `op` says to the dialect's op of that name.
    pub fn amend_op<V: OpView + 'static>(self, op: Op<V>) -> Self {
        self.define_op(op, graftDialectGetOp)
    }

    /// Adds what `kind` says to the dialect's kind of type of that name.
    pub fn amend_type(self, kind: Kind) -> Self {
        kind.add_to(self, |dialect, name| unsafe {
            graftDialectGetType(dialect, name)
        })
    }

    /// Adds what `kind` says to the dialect's kind of attribute of that name.
    pub fn amend_attribute(self, kind: Kind) -> Self {
        kind.add_to(self, |dialect, name| unsafe {
            graftDialectGetAttribute(dialect, name)
        })
    }
}
