// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Doc comments from text that someone else wrote. It keeps its paragraphs, lists and code.
//! Nothing in it becomes a doctest, a link or HTML.

use proc_macro2::TokenStream;
use quote::quote;

pub fn docs(name: &str, summary: &str, description: &str) -> TokenStream {
    let mut text = prose(&format!("`{name}`"));
    if !summary.trim().is_empty() {
        text = format!("{text}: {}", prose(summary));
    }
    if !description.trim().is_empty() {
        text = format!("{text}\n\n{}", blocks(description));
    }
    quote!(#[doc = #text])
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// The run of backticks or tildes with which a line opens a block of code.
fn fence(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let mark = line.chars().next().filter(|c| matches!(c, '`' | '~'))?;
    let (run, rest) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (run.len() >= 3 && !rest.contains('`')).then_some(run)
}

fn blocks(description: &str) -> String {
    let description = description.replace("\r\n", "\n");
    let description = description.replace(|c: char| c.is_control() && c != '\n' && c != '\t', " ");
    let lines: Vec<_> = description.lines().map(str::trim_end).collect();
    // The first line follows TableGen's `[{`, and says nothing of the others.
    let filled = lines.iter().skip(1).filter(|line| !line.is_empty());
    let margin = filled.map(|line| indentation(line)).min().unwrap_or(0);
    let margin = match lines.first() {
        Some(first) if !first.is_empty() && !first.starts_with(' ') => 0,
        _ => margin,
    };

    let (mut text, mut rest, mut follows_gap) = (String::new(), &lines[..], true);
    while let [line, after @ ..] = rest {
        let is_indented = |line: &&&str| line.is_empty() || indentation(line) >= margin + 4;
        let is_row = |line: &&&str| line.trim_start().starts_with('|');
        let mut taken = 1;
        if let Some(run) = fence(line) {
            let inside = after
                .iter()
                .take_while(|line| !line.trim_start().starts_with(run));
            let count = inside.count();
            text += &preformatted(&after[..count]);
            taken = rest.len().min(count + 2);
        } else if is_row(&line) {
            taken = rest.iter().take_while(is_row).count();
            text += &preformatted(&rest[..taken]);
        } else if follows_gap && !line.is_empty() && is_indented(&line) {
            taken = rest.iter().take_while(is_indented).count();
            text += &preformatted(&rest[..taken]);
        } else {
            let line = line.trim_start();
            text += &match line.strip_prefix("- ").or_else(|| line.strip_prefix("* ")) {
                Some(item) => format!("- {}\n", prose(item)),
                None => prose(line) + "\n",
            };
        }
        follows_gap = line.is_empty();
        rest = &rest[taken..];
    }
    text.trim().to_owned()
}

fn preformatted(lines: &[&str]) -> String {
    let filled = lines.iter().filter(|line| !line.is_empty());
    let margin = filled.map(|line| indentation(line)).min().unwrap_or(0);
    let lines = lines
        .iter()
        .map(|line| line.get(margin..).unwrap_or_default());
    let body = lines.collect::<Vec<_>>().join("\n");
    let longest = body.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("\n{fence}text\n{}\n{fence}\n", body.trim_end())
}

/// One line, in which only a span between two lone backticks is markup.
fn prose(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let line = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ");
    let has_spans = !line.contains("``");
    let pieces: Vec<_> = line.split('`').collect();
    let mut escaped = String::new();
    for (index, piece) in pieces.iter().enumerate() {
        if has_spans && index % 2 == 1 && index + 1 < pieces.len() {
            escaped += &format!("`{piece}`");
            continue;
        }
        if index > 0 && (!has_spans || index % 2 == 1) {
            escaped += "\\`";
        }
        for c in piece.chars() {
            if c.is_ascii_punctuation() && !",.;?()%".contains(c) {
                escaped.push('\\');
            }
            escaped.push(c);
        }
    }
    escaped
}
