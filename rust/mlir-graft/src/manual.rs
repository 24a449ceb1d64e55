// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Runs the examples of the manual as doctests. The module `typed` has its own page.

#[doc = include_str!("../README.md")]
struct Start;

#[doc = include_str!("manual/analysis.md")]
struct Analysis;

#[doc = include_str!("manual/compiling.md")]
struct Compiling;

#[doc = include_str!("manual/errors.md")]
struct Errors;

#[doc = include_str!("manual/hosting.md")]
struct Hosting;

#[doc = include_str!("manual/importing.md")]
struct Importing;

#[doc = include_str!("manual/interfaces.md")]
struct Interfaces;

#[doc = include_str!("manual/rewriting.md")]
struct Rewriting;

#[doc = include_str!("manual/types.md")]
struct Types;

#[doc = include_str!("../tests/misuse.md")]
struct Misuse;
