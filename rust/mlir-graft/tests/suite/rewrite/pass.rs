// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use super::conversion::{SOURCE, host, lowering};
use crate::support::*;
use melior::ir::attribute::IntegerAttribute;

#[test]
fn a_pipeline_names_a_pass_and_sets_its_options() -> Result<()> {
    let stamp = Pass::new("t-stamp", "Marks each function", |function, options| {
        let number = options.parse("number")?;
        function.rewrite(|op, rewriter| {
            rewriter.set_attribute(
                op,
                "stamp",
                IntegerAttribute::new(Type::index(op.context()), number),
            )
        })?;
        Ok(())
    });
    stamp
        .anchor("func.func")
        .option("number", "What to mark with", "1")
        .register()?;

    let host = host();
    assert_has(
        &host.optimize(SOURCE, "func.func(t-stamp)"),
        "stamp = 1 : index",
    );
    assert_has(
        &host.optimize(SOURCE, "func.func(t-stamp{number=8})"),
        "stamp = 8 : index",
    );
    refusal(
        host.parse(SOURCE)
            .run_pipeline("func.func(t-stamp{number=many})"),
        ErrorKind::InvalidIr,
    );
    assert_has(&host.diagnostics(), "number=many");
    Ok(())
}

#[test]
fn a_pass_lowers_or_fails_in_the_ordinary_way() -> Result<()> {
    let conversion = lowering().structural_patterns();
    Pass::new("t-lower", "Lowers to arith", move |module, _| {
        if let Some(scope) = module.view().walk().find(|op| op.name() == "t.scope") {
            return Err(module.reject(scope, "must be flattened first"));
        }
        Ok(module.apply_partial(&conversion)?)
    })
    .depends_on("arith")
    .register()?;

    let host = host();
    assert_lacks(&host.optimize(SOURCE, "t-lower"), "!t.word");
    for (source, message) in [
        (
            r#""t.scope"() ({}) : () -> ()"#,
            "'t.scope' op must be flattened first",
        ),
        (
            r#"%x = arith.constant true  %y = "t.cast"(%x) : (i1) -> i1"#,
            "failed to legalize",
        ),
    ] {
        refusal(
            host.parse(source).run_pipeline("t-lower"),
            ErrorKind::InvalidIr,
        );
        assert_has(&host.diagnostics(), message);
    }
    Ok(())
}

#[test]
fn a_taken_name_is_refused() {
    let outcome = Pass::new("cse", "", |_, _| Ok(())).register();
    assert_has(&refusal(outcome, ErrorKind::AlreadyExists), "cse");
}

#[test]
fn the_name_of_a_flag_of_the_tool_is_refused() {
    for flag in [
        "split-input-file",
        "verify-each",
        "mlir-print-ir-after-all",
        "help",
        "o",
    ] {
        let outcome = Pass::new(flag, "", |_, _| Ok(())).register();
        assert_has(&refusal(outcome, ErrorKind::AlreadyExists), flag);
    }
}

#[test]
fn passes_are_registered_while_other_threads_run_pipelines() {
    std::thread::scope(|scope| {
        for thread in 0..4 {
            scope.spawn(move || {
                let host = Host::new();
                for number in 0..50 {
                    let name = format!("t-racing-{thread}-{number}");
                    host.expect(Pass::new(&name, "", |_, _| Ok(())).register());
                    let output =
                        host.optimize("%dead = arith.constant true", &format!("{name},inline,cse"));
                    assert_lacks(&output, "arith.constant");
                }
            });
        }
    });
}

#[test]
#[should_panic = "broken on purpose"]
fn a_panic_in_a_pass_on_a_worker_reaches_the_caller() {
    Pass::new("t-panic", "", |_, _| panic!("broken on purpose"))
        .register()
        .unwrap();
    Host::new().optimize(
        "func.func @f() { return }  func.func @g() { return }",
        "func.func(t-panic)",
    );
}
