// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Dialects, the parts of ops, and verifiers.

use crate::support::*;
use melior::ir::Location;

#[test]
fn the_library_matches_the_crate() {
    assert_eq!(version(), env!("CARGO_PKG_VERSION"));
    assert_eq!(mlir_major_version(), 22);
    Context::new().check_compatible().unwrap();
}

#[test]
fn a_mistake_is_reported_by_the_dialect_and_changes_nothing() {
    let host = Host::new();
    let dialect = dialect([unary("good"), unary("bad").operand("input", ANY)]);
    for outcome in [
        dialect.verify(),
        dialect.register(&DialectRegistry::new()),
        dialect.load(&host.context),
    ] {
        let message = refusal(outcome, ErrorKind::InvalidDefinition);
        assert_has(&message, "t.bad");
        assert_has(&message, "input");
    }
    assert!(!host.context.is_registered_operation("t.good"));
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    let host = Host::new();
    assert_has(
        &refusal(host.context.parse_file("absent.mlir"), ErrorKind::NotFound),
        "absent.mlir",
    );
}

#[test]
fn a_taken_name_is_refused() {
    let outcome = Dialect::new("arith").register(&stock_registry());
    assert_has(&refusal(outcome, ErrorKind::AlreadyExists), "arith");
}

#[test]
fn a_missing_dependency_is_named() {
    let outcome = Dialect::new("t").depends_on("absent").load(&Context::new());
    assert_has(&refusal(outcome, ErrorKind::NotFound), "absent");
}

#[test]
fn parts_are_read_by_their_names() {
    let host = Host::with([Op::new("op")
        .operand("first", ANY)
        .optional_operand("maybe", ANY)
        .variadic_operand("rest", ANY)
        .optional_result("flag", ANY)
        .variadic_result("values", ANY)
        .region("body")
        .variadic_region("cases")
        .traits([
            Trait::AttrSizedOperandSegments,
            Trait::AttrSizedResultSegments,
        ])]);
    let module = host.parse(
        r#"%a = arith.constant 1 : i32
           %b = arith.constant 2 : i32
           %r:2 = "t.op"(%a, %b, %a)
             <{operandSegmentSizes = array<i32: 1, 0, 2>, resultSegmentSizes = array<i32: 1, 1>}>
             ({}, {}, {}) : (i32, i32, i32) -> (i1, f32)"#,
    );
    let op = find(&module, "t.op");
    assert_eq!(op.operand("first").constant_int(), Some(1));
    assert_eq!(op.operands_of("maybe").len(), 0);
    assert_eq!(
        op.operands_of("rest")
            .flat_map(ValueView::constant_int)
            .collect::<Vec<_>>(),
        [2, 1]
    );
    assert_eq!(op.result("values"), op.result(1));
    assert_eq!(op.region("body"), op.region(0));
    assert_eq!(op.range(PartKind::Region, "cases").unwrap(), 1..3);
    assert_has(
        &refusal(op.range(PartKind::Operand, "absent"), ErrorKind::NotFound),
        "absent",
    );
}

#[test]
fn successors_are_read_by_their_names() {
    let host = Host::with([Op::new("switch")
        .successor("otherwise")
        .variadic_successor("cases")
        .traits([Trait::Terminator])]);
    let module = host.parse(
        r#"func.func @f() {
             "t.switch"()[^a, ^b, ^a] : () -> ()
           ^a: return
           ^b: return
           }"#,
    );
    let op = find(&module, "t.switch");
    assert_eq!(
        op.successors_of("cases").collect::<Vec<_>>(),
        [op.successor(1), op.successor("otherwise")]
    );
}

#[test]
fn defaults_are_filled_in_or_only_read() {
    let host = Host::with([Op::new("op")
        .attribute_with_default("filled", attributes::I64, "1 : i64")
        .optional_attribute_with_default("implied", attributes::I64, "2 : i64")
        .optional_attribute("absent", attributes::I64)]);
    let module = host.parse(r#""t.op"() : () -> ()"#);
    assert_has(&text(&module), r#""t.op"() <{filled = 1 : i64}> :"#);
    let values =
        ["filled", "implied", "absent"].map(|name| find(&module, "t.op").int_attribute(name));
    assert_eq!(values, [Some(1), Some(2), None]);
}

#[test]
fn counts_are_verified_in_the_words_of_ods() {
    let host = Host::with([
        unary("unary"),
        Op::new("tagged").attribute("tag", attributes::ANY),
        Op::new("scope").region("body").block_count("body", 1..2),
    ]);
    assert_has(
        &host.reject(r#""t.unary"() : () -> i32"#),
        "requires a single operand",
    );
    assert_has(
        &host.reject(r#""t.tagged"() : () -> ()"#),
        "requires attribute 'tag'",
    );
    assert_has(
        &host.reject(r#""t.scope"() ({}) : () -> ()"#),
        "region with 1 blocks",
    );
}

#[test]
fn a_rejection_is_a_diagnostic_with_notes() {
    let host = Host::with([
        Op::new("plain")
            .verifier(|_| Err(Rejection::new("is unwanted").note(None, "see the manual"))),
        Op::new("placed").verifier(|op| {
            let place = |line| Location::new(op.context(), "there", line, 1);
            Err(Rejection::at(place(1), "just this").note(place(2), "and that"))
        }),
    ]);
    let plain = host.reject(r#""t.plain"() : () -> () loc("here":1:1)"#);
    assert_has(
        &plain,
        "Error loc(\"here\":1:1): 't.plain' op is unwanted\n",
    );
    assert_has(&plain, "Note loc(\"here\":1:1): see the manual\n");
    assert_eq!(
        host.reject(r#""t.placed"() : () -> ()"#),
        "Error loc(\"there\":1:1): just this\nNote loc(\"there\":2:1): and that\n"
    );
}

#[test]
fn verifiers_run_around_those_of_nested_ops() {
    let host = Host::with([
        Op::new("outer")
            .region("body")
            .traits([Trait::NoTerminator, Trait::SingleBlock])
            .region_verifier(|op| Ok(emit_warning(op.location(), "after")?))
            .verifier(|op| Ok(emit_remark(op.location(), "before")?)),
        Op::new("inner").verifier(|op| Ok(emit_remark(op.location(), "inside")?)),
    ]);
    host.parse(r#""t.outer"() ({ "t.inner"() : () -> () loc("b") }) : () -> () loc("a")"#);
    assert_eq!(
        host.diagnostics(),
        "Remark loc(\"a\"): before\nRemark loc(\"b\"): inside\nWarning loc(\"a\"): after\n"
    );
}
