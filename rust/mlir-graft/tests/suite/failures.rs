// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! A callback's error or panic reaches the caller, and MLIR stays cautious.

use crate::support::*;
use melior::pass::{PassManager, transform};
use std::{
    any::Any,
    fmt,
    panic::{self, AssertUnwindSafe},
    thread::{self, ThreadId},
};

/// Says which thread a callback failed on.
#[derive(Debug)]
struct Broken(ThreadId);

impl Broken {
    fn here() -> Self {
        Self(thread::current().id())
    }

    #[track_caller]
    fn assert_on_a_worker(&self) {
        assert_ne!(self.0, thread::current().id());
    }
}

impl fmt::Display for Broken {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("broken on purpose")
    }
}

impl std::error::Error for Broken {}

fn fail<T>() -> Result<T> {
    Err(Error::new(Broken::here()))
}

fn explode<T>() -> Result<T> {
    panic::panic_any(Broken::here())
}

#[track_caller]
fn panic_of<T>(run: impl FnOnce() -> T) -> Box<dyn Any + Send> {
    panic::catch_unwind(AssertUnwindSafe(run))
        .err()
        .expect("it panics")
}

fn speculating(answer: fn() -> Result<bool>) -> Host {
    Host::with([unary("op")
        .no_memory_effect()
        .speculatable_if(move |_| answer())])
}

/// MLIR hands functions to its workers when there are several.
fn two_loops() -> String {
    ["f", "g"]
        .map(|name| in_loop(name, r#""t.op"(%x) : (i32) -> i32 loc("here":1:2)"#))
        .concat()
}

#[track_caller]
fn assert_none_hoisted(module: &Module) {
    let holders: Vec<_> = find_all(module, "t.op")
        .iter()
        .map(|op| op.parent().unwrap().name())
        .collect();
    assert_eq!(holders, ["scf.for", "scf.for"]);
}

fn melior_hoister(context: &Context) -> PassManager<'_> {
    let manager = PassManager::new(context);
    manager
        .nested_under("func.func")
        .add_pass(transform::create_loop_invariant_code_motion());
    manager
}

#[test]
fn an_error_on_a_worker_fails_the_pipeline() {
    let host = speculating(fail);
    let mut module = host.parse(&two_loops());
    let error = module
        .run_pipeline("func.func(loop-invariant-code-motion)")
        .unwrap_err();

    assert_eq!(error.kind(), ErrorKind::CallbackFailed);
    error.downcast_ref::<Broken>().unwrap().assert_on_a_worker();
    assert_has(&error.to_string(), "t.op");
    let diagnostics = host.diagnostics();
    assert_has(&diagnostics, r#"Error loc("here":1:2)"#);
    assert_has(&diagnostics, "broken on purpose");
    assert_none_hoisted(&module);
}

#[test]
fn a_panic_on_a_worker_resumes_in_the_caller() {
    let host = speculating(explode);
    let mut module = host.parse(&two_loops());
    let panic = panic_of(|| module.run_pipeline("func.func(loop-invariant-code-motion)"));

    panic.downcast_ref::<Broken>().unwrap().assert_on_a_worker();
    assert_none_hoisted(&module);
    host.expect(module.run_pipeline("func.func(cse)"));
}

#[test]
fn meliors_own_pass_manager_fails_and_the_context_keeps_the_error() {
    let host = speculating(fail);
    let mut module = host.parse(&two_loops());
    assert_eq!(
        melior_hoister(&host.context).run(&mut module),
        Err(melior::Error::RunPass)
    );

    let error = host.context.take_failure().unwrap_err();
    error.downcast_ref::<Broken>().unwrap().assert_on_a_worker();
    host.context.take_failure().unwrap();
    assert_none_hoisted(&module);
}

#[test]
fn meliors_own_pass_manager_fails_and_the_context_keeps_the_panic() {
    let host = speculating(explode);
    let mut module = host.parse(&two_loops());
    assert_eq!(
        melior_hoister(&host.context).run(&mut module),
        Err(melior::Error::RunPass)
    );

    let panic = panic_of(|| host.context.take_failure());
    panic.downcast_ref::<Broken>().unwrap().assert_on_a_worker();
    assert_none_hoisted(&module);
}

#[test]
fn run_checked_reports_the_failure_itself() {
    let host = speculating(fail);
    let mut module = host.parse(&two_loops());
    let outcome = melior_hoister(&host.context).run_checked(&mut module);
    assert_has(
        &refusal(outcome, ErrorKind::CallbackFailed),
        "broken on purpose",
    );
}

#[test]
fn a_query_reports_the_failure_and_the_context_keeps_none() {
    let host = speculating(fail);
    let module = host.parse(&two_loops());
    refusal(
        find(&module, "t.op").is_speculatable(),
        ErrorKind::CallbackFailed,
    );
    host.context.take_failure().unwrap();
}

#[test]
fn a_panic_message_is_in_the_diagnostic() {
    let host = Host::with([Op::new("op").verifier(|op| panic!("no {}", op.name()))]);
    let panic = panic_of(|| host.context.parse_module(r#""t.op"() : () -> ()"#));
    assert_eq!(panic.downcast_ref::<String>().unwrap(), "no t.op");
    assert_has(&host.diagnostics(), "panicked: no t.op");
}

#[test]
fn a_panic_crosses_a_query_inside_a_callback() {
    let host = Host::with([
        Op::new("inner")
            .result("output", ANY)
            .speculatable_if(|_| explode()),
        unary("outer").speculatable_if(|op| op.operand(0).defining_op().unwrap().is_speculatable()),
    ]);
    let module = host.parse(
        r#"%x = "t.inner"() : () -> i32
           %y = "t.outer"(%x) : (i32) -> i32"#,
    );
    assert!(panic_of(|| find(&module, "t.outer").is_speculatable()).is::<Broken>());
}

#[test]
fn an_error_in_a_verifier_is_a_failure_and_no_rejection() {
    let host = Host::with([Op::new("op").verifier(|_| Ok(fail()?))]);
    let error = host
        .context
        .parse_module(r#""t.op"() : () -> ()"#)
        .unwrap_err();
    assert!(error.downcast_ref::<Broken>().is_some());
}

#[test]
fn an_op_whose_effects_fail_is_not_erased() {
    let host = Host::with([Op::new("op")
        .result("output", ANY)
        .effects_with(|_, _| fail::<()>())]);
    let mut module = host.parse(r#"%dead = "t.op"() : () -> i32"#);
    refusal(module.run_pipeline("cse"), ErrorKind::CallbackFailed);
    assert_eq!(find_all(&module, "t.op").len(), 1);
}

#[test]
fn a_bad_pipeline_is_named() {
    let host = Host::new();
    let outcome = host.parse("").run_pipeline("no-such-pass");
    assert_has(
        &refusal(outcome, ErrorKind::InvalidArgument),
        "no-such-pass",
    );
}
