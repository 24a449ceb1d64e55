// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Each constraint accepts one thing and rejects a near miss.

use crate::support::*;
use melior::ir::{AttributeLike, TypeLike};

#[test]
fn type_constraints() {
    use types::*;
    let cases = [
        (INTEGER, "ui3", "index"),
        (SIGNLESS_INTEGER, "i3", "si3"),
        (SIGNED_INTEGER, "si3", "i3"),
        (UNSIGNED_INTEGER, "ui3", "i3"),
        (INDEX, "index", "i64"),
        (SIGNLESS_INTEGER_OR_INDEX, "index", "ui8"),
        (FLOAT, "f16", "i16"),
        (F16, "f16", "bf16"),
        (BF16, "bf16", "f16"),
        (F32, "f32", "f64"),
        (F64, "f64", "f32"),
        (NONE, "none", "i1"),
        (FUNCTION, "(i1) -> i1", "i1"),
        (COMPLEX, "complex<f32>", "f32"),
        (BOOL_LIKE, "vector<2xi1>", "vector<2xi8>"),
        (SIGNLESS_INTEGER_LIKE, "tensor<?xi8>", "index"),
        (SIGNLESS_INTEGER_OR_INDEX_LIKE, "vector<2xindex>", "f32"),
        (FLOAT_LIKE, "vector<2xf32>", "memref<2xf32>"),
        (I1, "i1", "i8"),
        (I8, "i8", "i16"),
        (I16, "i16", "i32"),
        (I32, "i32", "i64"),
        (I64, "i64", "index"),
        (signless_integer(3), "i3", "i4"),
        (signed_integer(3), "si3", "ui3"),
        (unsigned_integer(3), "ui3", "si3"),
        (exactly("tuple<i1>"), "tuple<i1>", "tuple<i8>"),
        (same_kind_as("tuple<>", "tuple"), "tuple<i8>", "i8"),
        (shaped_of(I8), "vector<2xi8>", "vector<2xi1>"),
        (tensor_of(I8), "tensor<*xi8>", "memref<2xi8>"),
        (ranked_tensor_of(I8), "tensor<?xi8>", "tensor<*xi8>"),
        (unranked_tensor_of(I8), "tensor<*xi8>", "tensor<?xi8>"),
        (static_shape_tensor_of(I8), "tensor<2xi8>", "tensor<?xi8>"),
        (memref_of(I8), "memref<?xi8>", "memref<*xi8>"),
        (unranked_memref_of(I8), "memref<*xi8>", "memref<?xi8>"),
        (
            ranked_or_unranked_memref_of(I8),
            "memref<*xi8>",
            "tensor<*xi8>",
        ),
        (static_shape_memref_of(I8), "memref<2xi8>", "memref<?xi8>"),
        (vector_of(I8), "vector<i8>", "tensor<i8>"),
        (complex_of(F32), "complex<f32>", "complex<f64>"),
        (tuple_of(I8), "tuple<i8, i8>", "tuple<i8, i1>"),
        (
            tensor_of(ANY).with_rank(..2),
            "tensor<2xi8>",
            "tensor<2x2xi8>",
        ),
        (
            tensor_of(ANY).with_rank(1..),
            "tensor<2x2xi8>",
            "tensor<i8>",
        ),
        (I8.or(F32), "f32", "f64"),
        (INTEGER.and(BOOL_LIKE), "i1", "i8"),
        (
            predicate("a tuple", |r#type| r#type.is_tuple()),
            "tuple<>",
            "i8",
        ),
    ];
    let host = Host::with(
        cases
            .iter()
            .zip(0..)
            .map(|(case, index)| Op::new(&format!("op{index}")).result("output", case.0.clone())),
    );
    for ((_, good, bad), index) in cases.iter().zip(0..) {
        let op = |r#type| format!(r#""t.op{index}"() : () -> ({type})"#);
        host.parse(&op(good));
        assert_has(&host.reject(&op(bad)), "result #0 must be ");
    }
}

#[test]
fn attribute_constraints() {
    use attributes::*;
    let cases = [
        (UNIT, "unit", "true"),
        (BOOL, "true", "1 : i8"),
        (INTEGER, "1 : i128", "1.0"),
        (INDEX, "1 : index", "1"),
        (F32, "1.0 : f32", "1.0"),
        (F64, "1.0", "1.0 : f32"),
        (STRING, "\"a\"", "@a"),
        (SYMBOL_NAME, "\"a\"", "@a"),
        (SYMBOL_REF, "@a::@b", "\"a\""),
        (FLAT_SYMBOL_REF, "@a", "@a::@b"),
        (TYPE, "i8", "8"),
        (ARRAY, "[]", "{}"),
        (DICTIONARY, "{}", "[]"),
        (DENSE_BOOL_ARRAY, "array<i1: true>", "[true]"),
        (DENSE_I32_ARRAY, "array<i32: 1>", "array<i64: 1>"),
        (DENSE_I64_ARRAY, "array<i64: 1>", "array<i32: 1>"),
        (ELEMENTS, "dense<1> : tensor<2xi8>", "1"),
        (TYPED, "1", "[]"),
        (AFFINE_MAP, "affine_map<() -> ()>", "1"),
        (LOCATION, "loc(unknown)", "1"),
        (I8, "1 : i8", "1"),
        (I16, "1 : i16", "1"),
        (I32, "1 : i32", "1"),
        (I64, "1", "1 : i32"),
        (signless_integer(3), "1 : i3", "1 : si3"),
        (int_enum(64, [("low", 1), ("high", 5)]), "5", "2"),
        (
            same_kind_as("#arith.overflow<none>", "flags"),
            "#arith.overflow<nsw>",
            "#arith.fastmath<fast>",
        ),
        (type_of(types::FLOAT), "f16", "i16"),
        (array_of(STRING), "[\"a\"]", "[1]"),
        (I64.at_least(2), "2", "1"),
        (I64.at_most(2), "2", "3"),
        (I64.positive(), "1", "0"),
        (I64.non_negative(), "0", "-1"),
        (I64.power_of_two(), "4", "6"),
        (ARRAY.min_count(1), "[1]", "[]"),
        (ARRAY.max_count(1), "[1]", "[1, 2]"),
        (ARRAY.count(1), "[1]", "[]"),
        (BOOL.or(STRING), "\"a\"", "1"),
        (TYPED.and(STRING), "\"a\"", "1"),
        (
            predicate("a unit", |attribute| attribute.is_unit()),
            "unit",
            "1",
        ),
    ];
    let host =
        Host::with(cases.iter().zip(0..).map(|(case, index)| {
            Op::new(&format!("op{index}")).attribute("value", case.0.clone())
        }));
    for ((_, good, bad), index) in cases.iter().zip(0..) {
        let op = |value| format!(r#""t.op{index}"() <{{value = {value}}}> : () -> ()"#);
        host.parse(&op(good));
        assert_has(
            &host.reject(&op(bad)),
            "attribute 'value' failed to satisfy constraint",
        );
    }
}

#[test]
fn a_summary_is_what_the_error_says() {
    let host = Host::with([
        Op::new("typed").result("output", I32.with_summary("a word")),
        Op::new("tagged").attribute("tag", attributes::STRING.with_summary("a label")),
    ]);
    assert_has(
        &host.reject(r#""t.typed"() : () -> i8"#),
        "must be a word, but got 'i8'",
    );
    assert_has(
        &host.reject(r#""t.tagged"() <{tag = 1}> : () -> ()"#),
        "constraint: a label",
    );
}

#[test]
fn a_senseless_constraint_makes_the_definition_invalid() {
    for constraint in [
        types::signless_integer(usize::MAX),
        types::tensor_of(ANY).with_rank(..0),
    ] {
        refusal(
            dialect([Op::new("op").result("output", constraint)]).verify(),
            ErrorKind::InvalidDefinition,
        );
    }
}

#[test]
fn attribute_constraints_tell_signs_and_widths_apart() {
    let cases = [
        (attributes::signed_integer(8), "1 : si8"),
        (attributes::unsigned_integer(8), "1 : ui8"),
        (attributes::F16, "1.0 : f16"),
        (attributes::BF16, "1.0 : bf16"),
        (attributes::F80, "1.0 : f80"),
        (attributes::F128, "1.0 : f128"),
        (attributes::DENSE_I8_ARRAY, "array<i8>"),
        (attributes::DENSE_I16_ARRAY, "array<i16>"),
        (attributes::DENSE_F32_ARRAY, "array<f32>"),
        (attributes::DENSE_F64_ARRAY, "array<f64>"),
        (
            attributes::DENSE_RESOURCE,
            "dense_resource<r> : tensor<1xi8>",
        ),
        (attributes::INTEGER_SET, "affine_set<(i) : (i == 0)>"),
    ];
    let accepted = |constraint: &AttributeConstraint| -> Vec<_> {
        let host = Host::with([Op::new("op").attribute("a", constraint.clone())]);
        let is_valid = |text: &&str| {
            host.context
                .parse_module(format!(r#""t.op"() <{{a = {text}}}> : () -> ()"#))
                .is_ok()
        };
        cases.iter().map(|case| case.1).filter(is_valid).collect()
    };
    for (constraint, text) in &cases {
        assert_eq!(accepted(constraint), [*text]);
    }
    assert_eq!(accepted(&attributes::FLOAT).len(), 4);
}
