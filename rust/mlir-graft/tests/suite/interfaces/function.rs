// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;
use melior::ir::r#type::TupleType;

fn function(name: &str) -> Op {
    Op::new(name)
        .region("body")
        .traits([Trait::IsolatedFromAbove])
}

/// `t.proc` returns nothing, and its type is the tuple of its arguments.
fn host() -> Host {
    let procedure = function("proc").function_with(
        |_, r#type| {
            let tuple = TupleType::try_from(r#type)?;
            let inputs = (0..tuple.type_count())
                .map(|index| tuple.r#type(index))
                .collect::<Result<_, _>>()?;
            Ok(Signature {
                inputs,
                results: vec![],
            })
        },
        |op, signature| Ok(TupleType::new(op.context(), &signature.inputs).into()),
    );
    Host::with([
        function("func").function(),
        procedure,
        Op::new("return")
            .variadic_operand("values", ANY)
            .traits([Trait::Terminator, Trait::ReturnLike])
            .pure(),
        Op::new("call")
            .variadic_operand("arguments", ANY)
            .attribute("callee", attributes::FLAT_SYMBOL_REF)
            .variadic_result("results", ANY)
            .call(Call::new()),
    ])
}

const IDENTITY: &str = r#"
    "t.func"() <{sym_name = "id", sym_visibility = "private", function_type = (i32) -> i32}> ({
    ^entry(%x: i32):
      "t.return"(%x) : (i32) -> ()
    }) : () -> ()"#;

#[test]
fn constants_flow_through_a_function() {
    let caller = r#"
        func.func @f() -> i32 {
          %seven = arith.constant 7 : i32
          %r = "t.call"(%seven) <{callee = @id}> : (i32) -> i32
          return %r : i32
        }"#;
    assert_has(
        &host().optimize(&[IDENTITY, caller].concat(), "sccp"),
        "return %c7_i32",
    );
}

#[test]
fn arguments_and_results_have_attributes() -> Result<()> {
    let host = host();
    let module = host.parse(IDENTITY);
    let op = module.edit(find(&module, "t.func"))?;
    let mark = Some(host.attribute("1"));

    op.set_argument_attribute(0, "t.in", mark)?;
    op.set_result_attribute(0, "t.out", mark)?;
    assert_eq!(
        (
            op.argument_attribute(0, "t.in")?,
            op.result_attribute(0, "t.out")?
        ),
        (mark, mark)
    );
    assert_eq!(op.argument_attribute(0, "t.out")?, None);
    op.set_argument_attribute(0, "t.in", None)?;
    assert_eq!(op.argument_attribute(0, "t.in")?, None);
    refusal(op.result_attribute(1, "t.out"), ErrorKind::InvalidArgument);
    module.verify()
}

#[test]
fn the_entry_block_must_match_the_type() {
    let diagnostics = host().reject(&IDENTITY.replace("(i32) -> i32", "(f32) -> i32"));
    assert_has(
        &diagnostics,
        "must match the type of the corresponding argument",
    );
}

#[test]
fn a_pass_rewrites_a_function_type_of_our_own() {
    let output = host().optimize(
        r#""t.proc"() <{sym_name = "p", sym_visibility = "private", function_type = tuple<i1, f32>}> ({
           ^entry(%used: i1, %unused: f32):
             cf.assert %used, "no"
             "t.return"() : () -> ()
           }) : () -> ()
           func.func @f(%a: i1, %b: f32) {
             "t.call"(%a, %b) <{callee = @p}> : (i1, f32) -> ()
             return
           }"#,
        "remove-dead-values",
    );
    assert_has(&output, "function_type = tuple<i1>");
}
