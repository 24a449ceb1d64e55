// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What the `define` of a declaration computes when it runs.

use super::ToAttribute;
use crate::{AttributeConstraint, Enumeration};
use melior::Context;

/// Gives a field's expression its type, so that a wrong one is an error at its place.
pub fn constraint(constraint: AttributeConstraint) -> AttributeConstraint {
    constraint
}

/// A definition belongs to no context, so it has its defaults as text.
#[track_caller]
pub fn default_text<T: for<'c> ToAttribute<'c, S>, S>(owner: &str, value: T) -> String {
    match value.spell(&Context::new()) {
        Ok(text) => text,
        Err(error) => panic!("a default in '{owner}' is no attribute: {error}"),
    }
}

pub fn with_cases(enumeration: Enumeration, cases: &[(&str, i64)]) -> Enumeration {
    let add = |enumeration: Enumeration, &(keyword, value)| enumeration.case(keyword, value);
    cases.iter().fold(enumeration, add)
}

/// The lines of doc comments from the first that has text, without their common margin.
fn lines<'t>(comments: &[&'t str]) -> Vec<&'t str> {
    let lines = comments.iter().flat_map(|comment| comment.split('\n'));
    let lines: Vec<_> = lines
        .map(str::trim_end)
        .skip_while(|line| line.is_empty())
        .collect();
    let filled = lines.iter().filter(|line| !line.is_empty());
    let margins = filled.map(|line| line.len() - line.trim_start_matches(' ').len());
    let margin = margins.min().unwrap_or_default();
    lines
        .iter()
        .map(|line| line.get(margin..).unwrap_or_default())
        .collect()
}

/// The first paragraph, as one line.
pub fn summary(comments: &[&str]) -> String {
    let lines = lines(comments)
        .into_iter()
        .take_while(|line| !line.is_empty());
    lines.map(str::trim_start).collect::<Vec<_>>().join(" ")
}

/// The other paragraphs.
pub fn description(comments: &[&str]) -> String {
    let lines = lines(comments)
        .into_iter()
        .skip_while(|line| !line.is_empty());
    lines
        .collect::<Vec<_>>()
        .join("\n")
        .trim_matches('\n')
        .to_owned()
}
