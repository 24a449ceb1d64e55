// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Definitions from IRDL.

use crate::support::*;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suite/boxes.irdl.mlir");

#[test]
fn an_imported_op_gets_a_format_and_is_merged() -> Result<()> {
    let wrap = Op::new("wrap")
        .pure()
        .format("$content attr-dict `:` functional-type(operands, results)");
    let host = Host::with_dialect(&Dialect::new("boxes").import_irdl_file(FILE)?.amend_op(wrap));
    let output = host.optimize(
        "func.func @f(%x: i8) -> (!boxes.box<i8>, !boxes.box<i8>) {
           %a = boxes.wrap %x : (i8) -> !boxes.box<i8>
           %b = boxes.wrap %x : (i8) -> !boxes.box<i8>
           return %a, %b : !boxes.box<i8>, !boxes.box<i8>
         }",
        "cse",
    );
    assert_has(&output, "return %0, %0");
    host.reject("%x = arith.constant 1 : i8  %a = boxes.wrap %x : (i8) -> !boxes.box<f32>");
    Ok(())
}

#[test]
fn imported_kinds_are_extended() -> Result<()> {
    let dialect = Dialect::new("boxes")
        .import_irdl(include_str!("boxes.irdl.mlir"))?
        .amend_type(Kind::new("box").role(TypeRole::MemRefElement))
        .amend_attribute(Kind::new("label").verifier(|_| Err(Rejection::new("no labels"))));
    let host = Host::with_dialect(&dialect);
    host.context.parse_type("memref<!boxes.box<i8>>")?;
    assert_has(
        &refusal(
            host.context.parse_attribute("#boxes.label<1>"),
            ErrorKind::InvalidIr,
        ),
        "no labels",
    );
    Ok(())
}

#[test]
fn what_is_missing_is_named() -> Result<()> {
    assert_has(
        &refusal(
            Dialect::new("other").import_irdl_file(FILE),
            ErrorKind::NotFound,
        ),
        "other",
    );
    let dialect = Dialect::new("boxes")
        .import_irdl_file(FILE)?
        .amend_op(Op::new("absent").speculatable_if(|_| true));
    assert_has(&dialect.verify().unwrap_err().to_string(), "absent");
    Ok(())
}

#[test]
fn malformed_irdl_is_an_error() {
    for body in [
        r#"irdl.type @"""#,
        r#"irdl.attribute @"""#,
        r#"irdl.operation @"""#,
        "irdl.type @twice  irdl.type @twice",
        "irdl.operation @op { %t = irdl.base @absent::@kind  irdl.operands(x: %t) }",
        "irdl.operation @op { irdl.operands(x: %undefined) }",
        "irdl.operation @op {",
    ] {
        let outcome = Dialect::new("bad").import_irdl(&format!("irdl.dialect @bad {{ {body} }}"));
        assert!(outcome.is_err(), "{body}");
    }
    assert!(
        Dialect::new("bad")
            .import_irdl(r#"irdl.dialect @"" {}"#)
            .is_err()
    );
}
