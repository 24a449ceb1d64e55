// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Arguments that may be left out.

/// What a builder takes for a part that may be absent: a `T`, an `Option<T>`, or a view
/// that stands for a `T`.
#[diagnostic::on_unimplemented(message = "expected `{T}` or `Option<{T}>`, found `{Self}`")]
pub trait Optional<T> {
    /// The `T`, if there is one.
    fn into_option(self) -> Option<T>;
}

impl<T> Optional<T> for T {
    fn into_option(self) -> Option<T> {
        Some(self)
    }
}

impl<T> Optional<T> for Option<T> {
    fn into_option(self) -> Self {
        self
    }
}

impl<'v, T, const N: usize> Optional<&'v [T]> for &'v [T; N] {
    fn into_option(self) -> Option<&'v [T]> {
        Some(self)
    }
}

impl<'v, T> Optional<&'v [T]> for &'v Vec<T> {
    fn into_option(self) -> Option<&'v [T]> {
        Some(self)
    }
}

impl<'v> Optional<&'v str> for &'v String {
    fn into_option(self) -> Option<&'v str> {
        Some(self)
    }
}
