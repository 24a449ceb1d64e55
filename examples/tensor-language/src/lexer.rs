// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Splits a program into tokens.

#[derive(Clone, Copy)]
pub struct Token<'s> {
    /// A word, a number or one other character. Empty at the end of the program.
    pub text: &'s str,
    pub line: usize,
    pub column: usize,
}

pub fn tokenize(source: &str) -> Vec<Token<'_>> {
    let is_in_word = |character: char| character.is_alphanumeric() || "_.".contains(character);
    let mut tokens = Vec::new();
    let mut end = Token {
        text: "",
        line: 1,
        column: 1,
    };
    for (code, line) in source.trim_start_matches('\u{feff}').lines().zip(1..) {
        let code = code.split('#').next().unwrap_or_default();
        let mut characters = code.char_indices().zip(1..).peekable();
        while let Some(((start, first), column)) = characters.next() {
            while is_in_word(first)
                && characters
                    .next_if(|&((_, next), _)| is_in_word(next))
                    .is_some()
            {}
            let text = &code[start..characters.peek().map_or(code.len(), |&((next, _), _)| next)];
            if !first.is_whitespace() {
                tokens.push(Token { text, line, column });
                end = Token {
                    text: "",
                    line,
                    column: column + text.chars().count(),
                };
            }
        }
    }
    tokens.push(end);
    tokens
}
