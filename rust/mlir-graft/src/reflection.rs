// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! All that a dialect declares, as plain data, as JSON and as a Markdown reference.
//!
//! ```
//! use mlir_graft::{Dialect, Op, reflection::Description, types::I32};
//!
//! let neg = Op::new("neg").documentation("Negates", "").operand("input", I32);
//! let description = Dialect::new("calc").op(neg).describe()?;
//!
//! let neg = &description.dialect().ops[0];
//! assert_eq!((&*neg.name, &*neg.summary), ("calc.neg", "Negates"));
//! assert_eq!(neg.operands[0].name, "input");
//! assert_eq!(Description::from_json(&description.to_json())?.dialect(), description.dialect());
//! # Ok::<(), mlir_graft::Error>(())
//! ```

mod constraint;
mod entry;
mod holes;
mod records;

pub use constraint::{ConstraintInfo, Form};
pub use holes::{HoleInfo, HoleSort, HoleUse};
pub use records::*;

use crate::{Dialect, Result, ffi::*};
use entry::{Entry, Read};
use std::{ffi::c_void, fmt, ptr};

/// A dialect's description. It belongs to no context or definition, and never changes.
///
/// [`Dialect::describe`], [`Description::of_stock`] and
/// [`ContextExt::describe_dialect`](crate::ContextExt::describe_dialect) make one.
pub struct Description {
    tree: Owned<GraftDescription>,
    dialect: DialectInfo,
}

// It never changes.
unsafe impl Send for Description {}
unsafe impl Sync for Description {}

impl Description {
    pub(crate) fn query(call: impl FnOnce(&mut GraftDescription) -> GraftError) -> Result<Self> {
        let raw = query(
            GraftDescription {
                ptr: ptr::null_mut(),
            },
            call,
        )?;
        let tree = unsafe { Owned::new(raw, graftDescriptionDestroy) };
        let dialect = DialectInfo::read(Entry::root(&tree));
        Ok(Self { tree, dialect })
    }

    /// Reads what [`to_json`](Self::to_json) has written, in any language, in this
    /// release or an earlier one. A member that is missing reads as empty.
    ///
    /// # Errors
    ///
    /// For text that is no description, or is one of a later format.
    pub fn from_json(json: &str) -> Result<Self> {
        Self::query(|out| unsafe { graftDescriptionParse(string(json), out) })
    }

    /// Describes one of the [`stock_dialects`] as its `.td` files do, without a context.
    ///
    /// # Errors
    ///
    /// For any other name.
    pub fn of_stock(name: &str) -> Result<Self> {
        Self::query(|out| unsafe { graftDescribeStockDialect(string(name), out) })
    }

    /// What the dialect declares.
    pub fn dialect(&self) -> &DialectInfo {
        &self.dialect
    }

    /// The description as versioned JSON.
    pub fn to_json(&self) -> String {
        self.write(graftDescriptionWriteJson)
    }

    /// A reference like that of `mlir-tblgen --gen-dialect-doc`.
    pub fn to_markdown(&self) -> String {
        self.write(graftDescriptionWriteMarkdown)
    }

    /// The open [holes](DialectInfo::holes) of a dialect from TableGen, as text, by the op
    /// or kind that has them.
    pub fn to_hole_report(&self) -> String {
        self.write(graftDescriptionWriteHoles)
    }

    fn write(
        &self,
        write: unsafe extern "C" fn(GraftDescription, MlirStringCallback, *mut c_void),
    ) -> String {
        let ((), text) = collect(|callback, data| unsafe { write(self.tree.raw, callback, data) });
        String::from_utf8_lossy(&text).into_owned()
    }
}

impl fmt::Debug for Description {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_tuple("Description")
            .field(&self.dialect)
            .finish()
    }
}

/// The names of the dialects of the MLIR that the library was built for, in the order of
/// the alphabet.
#[expect(clippy::missing_panics_doc, reason = "stock names are ASCII")]
pub fn stock_dialects() -> impl ExactSizeIterator<Item = &'static str> {
    (0..unsafe { graftGetNumStockDialects() }).map(|index| {
        unsafe { to_str(graftGetStockDialectName(index)) }.expect("stock names are ASCII")
    })
}

impl Dialect {
    /// Describes all that the dialect declares.
    ///
    /// # Errors
    ///
    /// Where [`verify`](Self::verify) fails.
    pub fn describe(&self) -> Result<Description> {
        Description::query(|out| unsafe { graftDialectDescribe(self.0.raw, out) })
    }
}
