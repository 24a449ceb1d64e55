// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Views of an op or a kind that the context has with other parts.

use super::*;

#[op("t.sub")]
struct Sub {
    #[operand]
    lhs: Value,
    #[operand]
    rhs: Value,
    #[attribute]
    bias: Option<i64>,
}

#[type_kind("t.pair")]
struct Pair {
    left: i64,
    right: i64,
}

const SOURCE: &str = r#"func.func @f(%a: i8, %b: i8) { "t.sub"(%a, %b) : (i8, i8) -> () return }"#;

fn sub_of(operands: [&str; 2], attributes: &[&str]) -> Host {
    let op = Op::new("sub")
        .operand(operands[0], ANY)
        .operand(operands[1], ANY);
    Host::with([attributes
        .iter()
        .fold(op, |op, name| op.optional_attribute(name, attributes::I64))])
}

#[test]
fn an_op_with_other_parts_is_neither_viewed_nor_built() {
    let swapped = sub_of(["rhs", "lhs"], &["bias"]);
    let preceded = sub_of(["lhs", "rhs"], &["scale", "bias"]);
    let renamed = sub_of(["lhs", "rhs"], &["biased"]);
    for host in [swapped, preceded, renamed] {
        let module = host.parse(SOURCE);
        let expected = "the typed view of 't.sub' is for operands [lhs, rhs], results [], regions [], \
                        successors [], attributes [bias], but the op is declared with";
        assert_has(&panic_of(|| first::<Sub>(&module)), expected);
        build_in(&host, "%a: i8", |b, x| {
            assert_has(
                &refusal(sub(b, x[0], x[0]), ErrorKind::InvalidDefinition),
                expected,
            );
            Ok(())
        });
    }
}

#[test]
fn further_attributes_may_follow() {
    let host = sub_of(["lhs", "rhs"], &["bias", "scale"]);
    assert_eq!(first::<Sub>(&host.parse(SOURCE)).bias(), None);
}

#[test]
fn a_unit_that_has_become_another_attribute_is_not_misread() {
    #[op("t.mark")]
    struct Mark {
        #[attribute(unit)]
        exact: bool,
    }
    let host = Host::with([Op::new("mark").optional_attribute("exact", attributes::ANY)]);
    let exact = |value| {
        let module = host.parse(&format!(r#""t.mark"() <{{exact = {value}}}> : () -> ()"#));
        first::<Mark>(&module).exact()
    };
    assert_eq!(["unit", "true", "false"].map(exact), [true, true, false]);
    assert_has(&panic_of(|| exact("0")), "cannot read 'exact'");
}

#[test]
fn an_unregistered_op_has_no_view() {
    let host = Host::new();
    host.context.set_allow_unregistered_dialects(true);
    let module = host.parse(SOURCE);
    assert_has(
        &panic_of(|| first::<Sub>(&module)),
        "neither stock nor defined",
    );
}

#[test]
fn a_kind_with_other_parameters_is_neither_viewed_nor_made() {
    let kind = Kind::new("pair")
        .parameter("right", attributes::I64)
        .parameter("left", attributes::I64);
    let host = Host::with_dialect(&dialect([]).type_kind(kind));
    let expected = "is for the parameters [left, right]";
    assert_has(
        &panic_of(|| Pair::cast(host.r#type("!t.pair<1, 2>"))),
        expected,
    );
    assert_has(
        &refusal(Pair::get(&host.context, 1, 2), ErrorKind::InvalidDefinition),
        expected,
    );
}
