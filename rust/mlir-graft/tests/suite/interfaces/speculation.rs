// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

fn host() -> Host {
    Host::with([
        unary("div")
            .no_memory_effect()
            .speculatable_if(|op| !op.operand("input").may_equal(0)),
        unary("never").speculatability_with(|_| Speculatability::NotSpeculatable),
        Op::new("scope")
            .region("body")
            .traits([Trait::SingleBlock, Trait::NoTerminator])
            .speculatability(Speculatability::RecursivelySpeculatable),
        unary("silent"),
    ])
}

#[test]
fn only_safe_instances_are_hoisted() {
    let host = host();
    let holder_after_hoisting = |op| {
        let mut module = host.parse(&in_loop("f", op));
        host.expect(module.run_pipeline("loop-invariant-code-motion"));
        holder(&module, "t.div")
    };
    assert_eq!(
        holder_after_hoisting(r#""t.div"(%x) : (i32) -> i32"#),
        "scf.for"
    );
    assert_eq!(
        holder_after_hoisting(r#"arith.constant 7 : i32  %z = "t.div"(%y) : (i32) -> i32"#),
        "func.func"
    );
}

#[test]
fn the_recursive_answer_takes_in_nested_ops() -> Result<()> {
    let host = host();
    let module = host.parse(
        r#"%x = arith.constant 7 : i32
           "t.scope"() ({ "t.div"(%x) : (i32) -> i32 }) : () -> ()
           "t.scope"() ({ "t.never"(%x) : (i32) -> i32 }) : () -> ()"#,
    );
    let scopes = find_all(&module, "t.scope");
    assert_eq!(
        scopes[1].speculatability()?,
        Speculatability::RecursivelySpeculatable
    );
    assert!(scopes[0].is_speculatable()? && !scopes[1].is_speculatable()?);
    assert_eq!(
        find(&module, "arith.constant").speculatability()?,
        Speculatability::Speculatable
    );
    Ok(())
}

#[test]
fn an_op_without_the_interface_has_no_answer_of_its_own() {
    let host = host();
    let module = host.parse(&in_loop("f", r#""t.silent"(%x) : (i32) -> i32"#));
    let op = find(&module, "t.silent");
    assert_has(
        &refusal(op.speculatability(), ErrorKind::Unsupported),
        "t.silent",
    );
    assert!(!op.is_speculatable().unwrap());
}
