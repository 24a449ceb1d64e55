// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

#[test]
fn each_place_has_its_verifier() {
    fn only_unit<'a>(place: String, name: &str, value: Attribute<'a>) -> Verdict<'a> {
        match value.kind_name() == "builtin.unit" {
            true => Ok(()),
            false => Err(Rejection::new(format!("has {name} = {value} on {place}"))),
        }
    }
    let host = Host::with_dialect(
        &dialect([])
            .op_attribute_verifier(|op, name, value| only_unit(op.name().into(), name, value))
            .argument_attribute_verifier(|_, index, name, value| {
                only_unit(format!("argument {index}"), name, value)
            })
            .result_attribute_verifier(|_, index, name, value| {
                only_unit(format!("result {index}"), name, value)
            }),
    );
    host.assert_round_trip(
        "func.func private @f(i8 {t.a}) -> (i8 {t.b}) attributes {t.c, u.d = true}",
    );
    for (signature, message) in [
        ("() attributes {t.a = true}", "has t.a = true on func.func"),
        ("(i8, i8 {t.b = true})", "has t.b = true on argument 1"),
        ("() -> (i8 {t.c = false})", "has t.c = false on result 0"),
    ] {
        assert_has(
            &host.reject(&format!("func.func private @f{signature}")),
            message,
        );
    }
}

#[test]
fn a_place_without_a_verifier_accepts_all() {
    let host = Host::with_dialect(
        &dialect([]).result_attribute_verifier(|_, _, _, _| Err(Rejection::new("no"))),
    );
    host.assert_round_trip("func.func private @f(i8 {t.a}) attributes {t.b}");
}
