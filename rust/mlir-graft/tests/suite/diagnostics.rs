// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! An error carries the diagnostics of its call, and the context's handler hears them too.

use crate::support::*;
use melior::pass::PassManager;
use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, Barrier,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

const SOURCE: &str = r#"func.func @f(%x: i32) -> i32 {
  %y = "t.same"(%x) : (i32) -> i32
  return %y : i32
}"#;

fn host() -> Host {
    Host::with([
        unary("same").verifier(|op| match op.has_attribute("wrong") {
            true => Err(Rejection::new("is wrong").note(None, "as it says")),
            false => Ok(()),
        }),
    ])
}

/// The one error diagnostic of a failed call, which the handler must have heard once.
#[track_caller]
fn diagnostic<T>(host: &Host, outcome: Result<T>) -> Diagnostic {
    let error = outcome.err().expect("it fails");
    let [diagnostic] = error.diagnostics() else {
        panic!("expected one diagnostic in: {error:#}")
    };
    assert_eq!(diagnostic.severity, Severity::Error);
    assert_eq!(host.diagnostics().matches(&diagnostic.message).count(), 1);
    assert_eq!(format!("{error:#}"), format!("{error}\n{diagnostic}"));
    diagnostic.clone()
}

#[test]
fn parsing_says_what_and_where() {
    let host = host();
    let found = diagnostic(&host, host.context.parse_module("\n  %0 = arith.constant"));
    assert_eq!(found.to_string(), "-:2:21: error: expected attribute value");
}

#[test]
fn so_does_large_bytecode_which_another_thread_reads() -> Result<()> {
    let (host, stock) = (host(), Host::new());
    let padding = format!(
        "module attributes {{t.padding = {:?}}} {{}}",
        "x".repeat(1 << 20)
    );
    let file = host.parse(&format!("{SOURCE} {padding}")).to_bytecode()?;
    let error = stock.context.parse_module(file).err().unwrap();
    assert_has(&error.diagnostics()[0].message, "dialect 't' is unknown");
    Ok(())
}

#[test]
fn verifying_and_passes_keep_notes() -> Result<()> {
    let host = host();
    let mut module = host.parse(SOURCE);
    module
        .edit(find(&module, "t.same"))?
        .set_attribute("wrong", host.attribute("unit"));
    let manager = PassManager::new(&host.context);
    for found in [
        diagnostic(&host, module.verify()),
        diagnostic(&host, module.run_pipeline("cse")),
        diagnostic(&host, manager.run_checked(&mut module)),
    ] {
        assert_has(&found.to_string(), "-:2:8: error: 't.same' op is wrong\n");
        assert_eq!(
            found.notes.last().unwrap().to_string(),
            "-:2:8: note: as it says"
        );
    }
    Ok(())
}

#[test]
fn conversions_patterns_and_builders_do_too() {
    let host = host();
    let mut module = host.parse(SOURCE);
    let outcome = module
        .view_mut()
        .apply_partial(&Conversion::new().illegal("t"));
    assert_has(
        &diagnostic(&host, outcome).message,
        "failed to legalize operation 't.same'",
    );

    let failing = PatternSet::new().add("t.same", |_, _| Err(Error::new("out of luck")));
    let outcome = module.view_mut().apply_greedily(&failing);
    assert_has(&diagnostic(&host, outcome).message, "out of luck");

    let building = PatternSet::new().add("t.same", |op, rewriter| {
        let wrong = rewriter.op("t.same").operands(op.operands());
        let wrong = wrong.attribute("wrong", Attribute::unit(op.context()));
        let error = wrong.results([op.result(0).r#type()]).build().unwrap_err();
        assert_eq!(error.diagnostics()[0].message, "'t.same' op is wrong");
        Ok(())
    });
    host.expect(module.view_mut().apply_greedily(&building));
    assert_has(&host.diagnostics(), "is wrong");
}

#[test]
fn a_position_is_found_inside_other_locations() {
    let host = host();
    let position = |location| {
        let source = format!(r#""t.same"() : () -> () loc({location})"#);
        let found = diagnostic(&host, host.context.parse_module(source));
        found.position.map(|position| position.to_string())
    };
    let nested = r#"fused["plain", callsite("name"("a.tl":3:4) at "b.tl":5:6)]"#;
    assert_eq!(position(nested).as_deref(), Some("a.tl:3:4"));
    assert_eq!(position("unknown"), None);
}

#[test]
fn each_worker_keeps_its_own_and_the_pipeline_all() -> Result<()> {
    let host = host();
    // Where two threads run, both conversions are under way when either reports.
    let threads = host.context.thread_count().min(2);
    let meeting = Arc::new(Barrier::new(threads));
    Pass::new("t-decline", "", move |function, _| {
        let name = function
            .view()
            .string_attribute("sym_name")
            .unwrap()
            .to_owned();
        let conversion = Conversion::new()
            .illegal("t")
            .pattern("t.same", |op, _, _| {
                meeting.wait();
                emit_remark(op.location(), &name)?;
                meeting.wait();
                Ok(())
            });
        let error = function.apply_partial(&conversion).unwrap_err();
        assert_eq!(error.diagnostics().len(), 2, "{error:#}");
        assert_eq!(error.diagnostics()[0].message, name);
        Err(error.into())
    })
    .register()?;
    let mut module = host.parse(&format!("{SOURCE} {}", SOURCE.replace("@f", "@g")));
    let error = module.run_pipeline("func.func(t-decline)").unwrap_err();
    let remarks = error
        .diagnostics()
        .iter()
        .filter(|each| each.severity == Severity::Remark);
    let remarks: Vec<_> = remarks.map(|remark| &remark.message).collect();
    assert_eq!(remarks, ["f", "g"][..threads]);
    Ok(())
}

#[test]
fn a_panic_leaves_no_handler_behind() {
    let host = Host::with([unary("same").verifier(|_| panic!("no"))]);
    assert!(catch_unwind(AssertUnwindSafe(|| host.context.parse_module(SOURCE))).is_err());
    host.diagnostics();
    assert!(Module::parse(&host.context, "?").is_none());
    assert_has(&host.diagnostics(), "expected operation name");
}

/// MLIR walks its handlers in place, and some of these counts fill their list.
#[test]
fn a_handler_may_call_the_crate() {
    for count in 0..40 {
        let host = Host::new();
        let heard = AtomicUsize::new(0);
        let is_parsing = AtomicBool::new(false);
        for _ in 0..count {
            host.context.attach_diagnostic_handler(|_| {
                heard.fetch_add(1, Relaxed);
                false
            });
        }
        host.context.attach_diagnostic_handler(|_| {
            if !is_parsing.swap(true, Relaxed) {
                assert!(host.context.parse_module("inner").is_err());
            }
            false
        });
        // Unlike the crate's parser, this one has made no room beforehand.
        assert!(melior::ir::Module::parse(&host.context, "outer").is_none());
        assert_eq!(heard.load(Relaxed), 2 * count);
    }
}
