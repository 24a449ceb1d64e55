// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

const SOURCE: &str = r#"func.func @f(%ok: i1) { %r = "t.op"(%ok) : (i1) -> i1  return }"#;

fn host() -> Host {
    Host::with([
        unary("op").runtime_verifiable(|op, _, checks| checks.add(op.operand(0), "it is false"))
    ])
}

#[test]
fn the_pass_and_the_query_build_the_checks() -> Result<()> {
    let host = host();
    let checked = host.optimize(SOURCE, "generate-runtime-verification");
    assert_has(&checked, "cf.assert %arg0");
    assert_has(&checked, "it is false");

    let module = host.parse(SOURCE);
    let op = find(&module, "t.op");
    let place = module.before(op)?;
    op.generate_runtime_checks(place.builder())?;
    assert_has(
        find(&module, "cf.assert").string_attribute("msg").unwrap(),
        "it is false",
    );
    refusal(
        find(&module, "func.return").generate_runtime_checks(place.builder()),
        ErrorKind::Unsupported,
    );
    Ok(())
}

#[test]
fn a_condition_must_be_an_i1() {
    let host = host();
    let mut module = host.parse(&SOURCE.replace("i1", "i8"));
    assert_has(
        &refusal(
            module.run_pipeline("generate-runtime-verification"),
            ErrorKind::CallbackFailed,
        ),
        "i1",
    );
}
