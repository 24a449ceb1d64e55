// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Keeps messages short, though the IR that they quote may be megabytes.

use crate::{AttributeExt, Result, TypeExt, error::check, ffi::*};
use melior::ir::{Attribute, Type};
use std::{ffi::c_void, fmt};

/// The most bytes of a quotation, which is the library's limit too.
pub(crate) const QUOTATION: usize = 256;

/// The most bytes of a message that may hold quotations of any length.
pub(crate) const MESSAGE: usize = 512;

/// `text` in at most `limit` bytes: a longer one has " ... " for its middle.
pub(crate) fn abbreviate(text: &str, limit: usize) -> String {
    const GAP: &str = " ... ";
    if text.len() <= limit {
        return text.to_owned();
    }
    let kept = (limit - GAP.len()) / 2;
    let start = (0..=kept).rev().find_map(|end| text.get(..end));
    let end = (text.len() - kept..).find_map(|start| text.get(start..));
    [start.unwrap_or_default(), GAP, end.unwrap_or_default()].concat()
}

/// Gathers the text of one of the library's printers.
pub(crate) fn print(
    call: impl FnOnce(MlirStringCallback, *mut c_void) -> GraftError,
) -> Result<String> {
    let (error, text) = collect(call);
    unsafe { check(error) }.map(|()| String::from_utf8_lossy(&text).into_owned())
}

/// Displays a type or an attribute in a message. If its printer fails, it says that instead.
pub(crate) struct Brief<T>(pub T);

macro_rules! briefs {
    ($($type:ident),*) => {$(
        impl fmt::Display for Brief<$type<'_>> {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                match self.0.print_briefly() {
                    Ok(text) => formatter.write_str(&text),
                    Err(error) => write!(formatter, "<{}>", abbreviate(&error.to_string(), QUOTATION)),
                }
            }
        }
    )*};
}
briefs!(Type, Attribute);
