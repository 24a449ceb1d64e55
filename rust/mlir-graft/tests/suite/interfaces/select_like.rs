// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

fn choice(name: &str) -> Op {
    Op::new(name)
        .variadic_operand("inputs", ANY)
        .result("chosen", ANY)
}

#[test]
fn the_operands_are_found_wherever_they_stand() -> Result<()> {
    let host = Host::with([
        choice("select").select_like(),
        choice("unless").select_like_with(|_| SelectOperands {
            condition: 2,
            true_value: 1,
            false_value: 0,
        }),
    ]);
    let module = host.parse(
        r#"func.func @f(%c: i1, %a: i8, %b: i8) {
             %0 = arith.select %c, %a, %b : i8
             %1 = "t.select"(%c, %a, %b) : (i1, i8, i8) -> i8
             %2 = "t.unless"(%b, %a, %c) : (i8, i8, i1) -> i8
             return
           }"#,
    );
    let stock = find(&module, "arith.select");
    let expected = SelectOperands {
        condition: stock.operand(0),
        true_value: stock.operand(1),
        false_value: stock.operand(2),
    };
    for name in ["arith.select", "t.select", "t.unless"] {
        assert_eq!(find(&module, name).select_operands()?, expected);
    }
    refusal(module.view().select_operands(), ErrorKind::Unsupported);
    Ok(())
}

#[test]
fn an_op_with_too_few_operands_is_invalid() {
    let host = Host::with([choice("select").select_like()]);
    assert_has(&host.reject(r#"%0 = "t.select"() : () -> i8"#), "t.select");
}
