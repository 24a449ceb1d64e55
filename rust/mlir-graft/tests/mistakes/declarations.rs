// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use mlir_graft::{attribute_kind, cases, flags, op, type_kind};

#[op("div")]
//   ^^^^^ expected a full name
struct NoDialect;

#[op("t.op", fromat = "attr-dict")]
//           ^^^^^^ unknown option; expected one of `format`
struct UnknownOption;

#[op("t.op", format = "$lsh attr-dict")]
//                    ^^^^^^^^^^^^^^^^ the format has `$lsh`, which is not declared; there is only `lhs`
struct MisspeltInFormat {
    #[operand]
    lhs: Value,
}

#[op("t.op", same_type(lhs, rsh))]
//                          ^^^ there is no operand, result or attribute `rsh`
struct MisspeltInRule {
    #[operand]
    lhs: Value,
}

#[op("t.op")]
struct Roles {
    lhs: Value,
//  ^^^ say what this is
}

#[op("t.op")]
struct MisspeltRole {
    #[operant]
//    ^^^^^^^ unknown attribute
    lhs: Value,
}

#[op("t.op")]
struct NoValue {
    #[operand]
    lhs: i32,
//       ^^^ expected `Value`, `Option<Value>` or `Vec<Value>`
}

#[op("t.op")]
struct Twice {
    #[operand]
    lhs: Value,
    #[result(name = "lhs")]
//                  ^^^^^ the name `lhs` is taken
    result: Value,
}

#[op("t.op")]
struct Reserved {
    #[operand]
    build: Value,
//  ^^^^^ the view has a use of its own for `build`
}

#[op("t.op")]
struct EarlyVariadic {
    #[region]
    cases: Vec<Region>,
//  ^^^^^ only the last region can be a `Vec`
    #[region]
    otherwise: Region,
}

#[op("t.op")]
struct DefaultOfOption {
    #[attribute(default = 1)]
//              ^^^^^^^ what has a default is never `None`
    width: Option<i32>,
}

#[op("t.op")]
struct UnitOfNumber {
    #[attribute(unit)]
    exact: i32,
//         ^^^ a unit attribute is a `bool`
}

#[op("t.op")]
struct TwoStorages {
    #[attribute(symbol, dense)]
//                      ^^^^^ the field has a storage already
    callee: &str,
}

#[type_kind("t.kind")]
struct TypeWithSelfType {
    #[parameter(self_type)]
//              ^^^^^^^^^ only an attribute has a self type
    r#type: Type,
}

#[attribute_kind("t.kind")]
struct Generic<T> {
//             ^ a view is generic only over the lifetime of the IR
    value: T,
}

#[cases(width = 2)]
enum TooWide {
    Large = 4,
//  ^^^^^ 4 does not fit 2 bits
}

#[cases]
enum SameKeyword {
    Up,
    #[keyword("up")]
    Ceiling,
//  ^^^^^^^ `Up` has the same keyword
}

#[flags]
enum LooseGroup {
    READ,
    ALL = 3,
//  ^^^ this group has a bit that is no case
}
