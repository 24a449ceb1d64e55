// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Tokens as text, with a line for each item and statement. A real formatter would have
//! to parse them, which takes seconds for a large dialect.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::fmt::Write;

pub fn print(tokens: TokenStream, text: &mut String) {
    let mut is_attribute = false;
    for token in tokens {
        let follows_hash = std::mem::take(&mut is_attribute);
        match token {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Brace => ("{\n", "}\n"),
                    Delimiter::Bracket if follows_hash => ("[", "]\n"),
                    Delimiter::Bracket => ("[", "] "),
                    Delimiter::Parenthesis => ("(", ") "),
                    Delimiter::None => ("", ""),
                };
                text.push_str(open);
                print(group.stream(), text);
                text.push_str(close);
            }
            TokenTree::Punct(mark) => {
                text.push(mark.as_char());
                match (mark.as_char(), mark.spacing()) {
                    (';', _) => text.push('\n'),
                    ('#', _) => is_attribute = true,
                    (_, Spacing::Alone) => text.push(' '),
                    (_, Spacing::Joint) => {}
                }
            }
            word => write!(text, "{word} ").expect("a string takes any text"),
        }
    }
}
