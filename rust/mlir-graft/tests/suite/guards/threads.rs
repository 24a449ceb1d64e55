// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! A failure fails only the run that met it.
//!
//! melior's `Context` is not `Sync`, so only MLIR's workers share one.

use crate::support::*;
use std::{
    collections::HashSet,
    sync::{Arc, Barrier, Mutex},
    thread,
};

const BROKEN: &str = r#""t.broken"() : () -> ()"#;

fn broken() -> Op {
    Op::new("broken").verifier(|_| Err(Error::new("broken on purpose").into()))
}

#[test]
fn a_failure_that_a_worker_handles_fails_no_pass() -> Result<()> {
    let handled = Arc::new(Mutex::new(HashSet::new()));
    let names = handled.clone();
    Pass::new("t-side-job", "", move |function, _| {
        let outcome = function.context().parse_module(BROKEN);
        assert_has(&refusal(outcome, ErrorKind::CallbackFailed), "on purpose");
        let name = function.view().symbol_name()?.to_owned();
        names.lock().unwrap().insert(name);
        Ok(())
    })
    .register()?;

    let host = Host::with([broken()]);
    let functions = (0..32).map(|index| format!("func.func @f{index}() {{ return }}\n"));
    host.optimize(&functions.collect::<String>(), "func.func(t-side-job,cse)");
    assert_eq!(handled.lock().unwrap().len(), 32);
    host.context.take_failure()
}

#[test]
fn a_failure_in_one_context_fails_no_run_in_another_of_the_same_dialect() -> Result<()> {
    static MEETING: Barrier = Barrier::new(2);
    Pass::new("t-wait", "", |_, _| {
        MEETING.wait();
        MEETING.wait();
        Ok(())
    })
    .register()?;

    let shared = dialect([broken()]);
    let (waiting, failing) = thread::scope(|scope| {
        let failing = scope.spawn(|| {
            let host = Host::with_dialect(&shared);
            MEETING.wait();
            let outcome = host.context.parse_module(BROKEN).map(drop);
            MEETING.wait();
            outcome
        });
        let host = Host::with_dialect(&shared);
        let waiting = host.parse("").run_pipeline("t-wait");
        (waiting, failing.join().unwrap())
    });
    refusal(failing, ErrorKind::CallbackFailed);
    waiting
}
