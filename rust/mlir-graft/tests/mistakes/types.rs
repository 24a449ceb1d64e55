// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Mistakes in a declaration that only the type checker sees.

use mlir_graft::{attributes, op, types};

#[op("t.a", traits(Comutative))]
//                 ^^^^^^^^^^ no variant or associated item named `Comutative`
struct MisspeltTrait;

#[op("t.b")]
struct Constraints {
    #[operand(attributes::I32)]
//            ^^^^^^^^^^^^^^^ expected `TypeConstraint`, found `AttributeConstraint`
    lhs: Value,
    #[attribute(types::I32)]
//              ^^^^^^^^^^ expected `AttributeConstraint`, found `TypeConstraint`
    width: i32,
}

#[op("t.c")]
struct WrongDefault {
    #[attribute(default = "four")]
//                        ^^^^^^ expected `i32`, found `&str`
    width: i32,
}

#[op("t.d")]
struct NoAttribute {
    #[attribute]
    letter: char,
//          ^^^^ `char` cannot be
}

#[op("t.e")]
struct WrongStorage {
    #[attribute(symbol)]
    callee: Option<i32>,
//                 ^^^ `i32` cannot be
}
