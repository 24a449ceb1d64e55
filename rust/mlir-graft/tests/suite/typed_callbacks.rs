// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Callbacks, models, patterns and conversions that are given a typed view.

use crate::{support::*, tablegen};
use mlir_graft::dialects::arith;

#[op("t.div", format = "$lhs `,` $rhs attr-dict")]
struct Div {
    #[operand(I32)]
    lhs: Value,
    #[operand(I32)]
    rhs: Value,
    #[result(I32)]
    quotient: Value,
}

const SOURCE: &str = "
    func.func @f(%x: i32, %y: i32) -> i32 {
      %q = t.div %x, %y
      return %q : i32
    }";

fn host<V: OpView + 'static>(op: Op<V>) -> Host {
    Host::with_dialect(&dialect([]).op(op))
}

fn dividing_by(divisor: i32) -> String {
    let op = format!("%k = arith.constant {divisor} : i32  %q = t.div %x, %k");
    SOURCE.replace("%q = t.div %x, %y", &op)
}

#[test]
fn a_cast_goes_by_name() {
    let host = host(Div::define());
    let module = host.parse(SOURCE);
    let op = find(&module, "t.div");
    assert_eq!(op.cast::<Div>().unwrap().rhs(), op.operand(1));
    // It has as many parts.
    assert!(op.cast::<arith::Divui>().is_none());
}

#[test]
fn a_verifier_and_an_interface() -> Result<()> {
    let host = host(
        Div::define()
            .verifier(|div| match div.lhs() == div.rhs() {
                true => Err(Rejection::new("is always 1")),
                false => Ok(()),
            })
            .speculatable_if(|div| !div.rhs().may_equal(0)),
    );
    assert_has(
        &host.reject(&SOURCE.replace("%x, %y", "%x, %x")),
        "always 1",
    );
    for (divisor, is_safe) in [(0, false), (2, true)] {
        let module = host.parse(&dividing_by(divisor));
        assert_eq!(find(&module, "t.div").is_speculatable()?, is_safe);
    }
    Ok(())
}

#[test]
fn a_folder_and_a_canonicalization() {
    let host = host(
        Div::define()
            .folder(|div, constants| {
                Ok(match constants.rhs().and_then(int_value) {
                    Some(1) => Fold::value(div.lhs()),
                    _ => Fold::Declined,
                })
            })
            .canonicalization(|div, b| match div.rhs().constant_int() {
                Some(2) => b.replace(*div, arith::divui(b, div.lhs(), div.rhs())?),
                _ => Ok(()),
            }),
    );
    let optimized = |divisor| host.optimize(&dividing_by(divisor), "canonicalize");
    assert_has(&optimized(1), "return %arg0");
    assert_has(&optimized(2), "arith.divui %arg0, %c2_i32");
    assert_has(&optimized(3), "t.div %arg0, %c3_i32");
}

#[op("t.second", results = inferred)]
struct Second {
    #[operand]
    first: Value,
    #[operand]
    second: Value,
    #[result]
    same: Value,
}

#[test]
fn inference_gets_the_adaptor() -> Result<()> {
    let host = host(Second::define().infer_result_types(|op| Ok(vec![op.second().r#type()])));
    let module = host.parse("func.func @f(%x: i8, %y: f32) { return }");
    let exit = find(&module, "func.return");
    let (place, block) = (module.before(exit)?, exit.block().unwrap());
    let built = second(place.builder(), block.argument(0), block.argument(1))?;
    assert_eq!(built.same().r#type(), host.r#type("f32"));
    Ok(())
}

#[op("t.choose")]
struct Choose {
    #[operand]
    condition: Value,
    #[successor]
    yes: Block,
    #[successor]
    no: Block,
}

#[test]
fn a_model_is_typed_or_not() {
    let source = r#"
        func.func @f() -> i32 {
          %c = arith.constant false
          %one = arith.constant 1 : i32
          %two = arith.constant 2 : i32
          "t.choose"(%c)[^yes, ^no] : (i1) -> ()
        ^yes:
          cf.br ^end(%one : i32)
        ^no:
          cf.br ^end(%two : i32)
        ^end(%x: i32):
          return %x : i32
        }"#;
    let typed = Branch::<Choose>::typed().taken_successor(|_, constants| {
        let condition = constants.condition().and_then(int_value);
        condition.map(|condition| usize::from(condition == 0))
    });
    let optimized = |op| host(op).optimize(source, "sccp");
    assert_has(&optimized(Choose::define().branch(typed)), "return %c2_i32");
    assert_has(
        &optimized(Choose::define().branch(Branch::new())),
        "return %0",
    );
}

#[test]
fn patterns_go_by_benefit() -> Result<()> {
    let host = host(Div::define());
    let signed = || {
        PatternSet::new()
            .rewrite::<Div>(|div, b| b.replace(*div, arith::divsi(b, div.lhs(), div.rhs())?))
    };
    let unsigned = signed().rewrite_with_benefit::<Div>(2, |div, b| {
        b.replace(*div, arith::divui(b, div.lhs(), div.rhs())?)
    });
    for (patterns, op) in [(signed(), "divsi"), (unsigned, "divui")] {
        let mut module = host.parse(SOURCE);
        module.view_mut().apply_greedily(&patterns)?;
        assert_has(&text(&module), &format!("arith.{op} %arg0, %arg1 : i32"));
    }
    Ok(())
}

#[test]
fn a_conversion_gives_the_converted_operands() -> Result<()> {
    let host = host(Div::define());
    let signed = || {
        Conversion::new()
            .legal("arith")
            .legal_op_if::<Div>(|div| div.rhs().constant_int().is_some())
            .convert_type(|context, _| context.parse_type("i64").map(Some))
            .lower::<Div>(|div, operands, b| {
                b.replace(*div, arith::divsi(b, operands.lhs(), operands.rhs())?)
            })
    };
    let unsigned = signed().lower_with_benefit::<Div>(2, |div, operands, b| {
        b.replace(*div, arith::divui(b, operands.lhs(), operands.rhs())?)
    });
    for (conversion, source, expected) in [
        (signed(), SOURCE, "arith.divsi %1, %0 : i64"),
        (unsigned, SOURCE, "arith.divui %1, %0 : i64"),
        (signed(), &dividing_by(2), "t.div"),
    ] {
        let mut module = host.parse(source);
        module.view_mut().apply_partial(&conversion)?;
        assert_has(&text(&module), expected);
    }
    Ok(())
}

#[test]
fn a_transform_script_applies_a_typed_pattern() {
    let descriptor = Op::new("unsign").pattern_descriptor(|_, patterns| {
        patterns.rewrite::<Div>(|div, b| b.replace(*div, arith::divui(b, div.lhs(), div.rhs())?));
    });
    let host = Host::with_dialect(&dialect([descriptor]).op(Div::define()));
    let script = format!(
        r#"module attributes {{transform.with_named_sequence}} {{
             {SOURCE}
             transform.named_sequence @__transform_main(%root: !transform.any_op) {{
               %f = transform.structured.match ops{{["func.func"]}} in %root
                 : (!transform.any_op) -> !transform.any_op
               transform.apply_patterns to %f {{ "t.unsign"() : () -> () }} : !transform.any_op
               transform.yield
             }}
           }}"#
    );
    let output = host.optimize(&script, "transform-interpreter");
    assert_has(&output, "arith.divui %arg0, %arg1");
}

#[test]
fn an_extension_gets_the_view() -> Result<()> {
    let host = host(Div::define());
    let model = Op::of::<Div>().speculatable_if(|div| !div.rhs().may_equal(0));
    Extension::new().op(model).apply(&host.context)?;
    assert!(find(&host.parse(&dividing_by(2)), "t.div").is_speculatable()?);
    assert!(!find(&host.parse(SOURCE), "t.div").is_speculatable()?);
    Ok(())
}

#[op("shop.order")]
struct Order {
    #[attribute]
    count: i64,
}

#[test]
fn an_imported_op_is_filled_or_amended() {
    fn verify(order: Order) -> Verdict {
        match order.count() {
            0 => Err(Rejection::new("orders nothing")),
            _ => Ok(()),
        }
    }
    let order =
        |count| tablegen::using(&format!(r#""shop.order"() {{count = {count}}} : () -> ()"#));
    for shop in [
        tablegen::shop().fill_typed_op::<Order>("verifier", |op| op.verifier(verify)),
        tablegen::shop().amend_op(Op::of::<Order>().verifier(verify)),
    ] {
        let host = Host::with_dialect(&shop);
        host.parse(&order(1));
        assert_has(&host.reject(&order(0)), "orders nothing");
    }
}

#[test]
fn an_op_of_another_dialect_is_a_mistake() {
    for other in [
        Dialect::new("other").op(Div::define()),
        Dialect::new("other").ops([Div::define().untyped()]),
    ] {
        let message = refusal(other.verify(), ErrorKind::InvalidDefinition);
        assert_has(&message, "the op 't.div' is not one of this dialect");
    }
}
