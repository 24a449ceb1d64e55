// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! A format's mistakes of naming. The library finds the others, when the dialect is registered.

use super::options::{Options, choices};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, LitStr, Result};

/// The option `format`, whose variables must be among `names`.
pub fn read(options: &Options, names: &[&str]) -> Result<Option<LitStr>> {
    let Some(format) = options.value::<LitStr>("format")? else {
        return Ok(None);
    };
    let text = format.value();
    let outside_literals = text.split('`').step_by(2);
    let outside_strings = outside_literals.flat_map(|piece| piece.split('"').step_by(2));
    for rest in outside_strings.flat_map(|piece| piece.split('$').skip(1)) {
        let mut words = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let variable = words.next().unwrap_or_default();
        if !names.contains(&variable) {
            let message = format!(
                "the format has `${variable}`, which is not declared; {}",
                choices(names)
            );
            return Err(Error::new(format.span(), message));
        }
    }
    Ok(Some(format))
}

/// The call that gives a definition that format.
pub fn call(options: &Options, names: &[&str]) -> Result<Option<TokenStream>> {
    Ok(read(options, names)?.map(|format| quote!(.format(#format))))
}
