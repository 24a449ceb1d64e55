// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

const SOURCE: &str = "
    func.func @f(%x: i32, %y: i32) -> i32 {
      %sum = arith.addi %x, %y {sum} : i32
      return %sum : i32
    }";

#[test]
fn an_op_is_evaluated_and_stays_as_it_is() -> Result<()> {
    let host = Host::new();
    let module = host.parse(SOURCE);
    let (before, sum) = (text(&module), marked(module.view(), "sum"));
    let int = |number: i32| Some(host.attribute(&format!("{number} : i32")));
    assert!(matches!(
        sum.evaluate([int(2), int(3)])?.as_deref(),
        Some(&[Folded::Constant(five)]) if Some(five) == int(5)
    ));
    assert!(matches!(
        sum.evaluate([None, int(0)])?.as_deref(),
        Some(&[Folded::Value(x)]) if x == sum.operand(0)
    ));
    // Folding would swap the operands.
    assert!(sum.evaluate([int(2), None])?.is_none());
    refusal(sum.evaluate([int(2)]), ErrorKind::InvalidArgument);
    assert_eq!(text(&module), before);
    Ok(())
}

#[test]
fn a_constant_is_built_like_a_value() {
    let host = Host::new();
    let mut module = host.parse(SOURCE);
    host.expect(module.view_mut().rewrite(|root, rewriter| {
        let (sum, parse) = (marked(root, "sum"), |text| {
            root.context().parse_attribute(text)
        });
        rewriter.point_before(sum)?;
        assert_eq!(rewriter.constant_like(sum.result(0), parse("unit")?)?, None);
        let five = rewriter.constant_like(sum.result(0), parse("5 : i32")?)?;
        assert_eq!(five.map(ValueView::location), Some(sum.location()));
        rewriter.replace(sum, five)
    }));
    assert_has(&text(&module), "return %c5_i32");
}
