// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Pipelines as objects, and how their runs are watched and stopped.

use crate::support::*;
use std::{
    fs, io,
    path::PathBuf,
    process::Command,
    sync::{Arc, Mutex, mpsc},
    thread,
    time::Duration,
};

const SOURCE: &str = "
    func.func @f(%x: i32) -> i32 {
      %a = arith.addi %x, %x : i32
      %b = arith.addi %x, %x : i32
      %c = arith.muli %a, %b : i32
      return %c : i32
    }
    func.func private @g() { return }";

fn failing() -> Pass {
    Pass::new("t-fail", "", |_, _| Err(Rejection::new("is refused")))
}

fn run(pipeline: &Pipeline, options: &RunOptions) -> Result<()> {
    pipeline.run_with(&mut Host::new().parse(SOURCE), options)
}

fn new_file(name: &str) -> PathBuf {
    let file = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_file(&file);
    file
}

#[test]
fn it_gives_what_the_stock_tool_gives_on_any_thread() -> Result<()> {
    let pipeline = Pipeline::new()
        .nested("func.func", &"cse".parse()?)?
        .pipeline(&"symbol-dce".parse()?)?
        .lowering_to_llvm();
    let flag = format!("--pass-pipeline=builtin.module({pipeline})");
    let expected = run_stock_tool("mlir-opt", &[&flag], SOURCE.as_bytes());
    let expected = String::from_utf8(expected).unwrap();
    assert_eq!(expected.matches("llvm.add").count(), 1);
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                let host = Host::new();
                let mut module = host.parse(SOURCE);
                host.expect(pipeline.run(&mut module));
                assert_eq!(text(&module).trim(), expected.trim());
            });
        }
    });
    Ok(())
}

#[test]
fn passes_need_no_name_of_their_own_and_go_with_their_pipeline() -> Result<()> {
    let log = Arc::new(Mutex::new(Vec::new()));
    let logging = |label: &'static str| {
        let log = log.clone();
        Pass::new("cse", "", move |root, _| {
            log.lock()
                .unwrap()
                .push(format!("{label} {}", root.view().name()));
            Ok(())
        })
    };
    let pipeline = Pipeline::new()
        .pass(&logging("one"))?
        .pass(&logging("two").anchor("func.func"))?;
    run(&pipeline, &RunOptions::new())?;
    drop(pipeline);
    let log = Arc::into_inner(log).unwrap().into_inner().unwrap();
    assert_eq!(
        log,
        ["one builtin.module", "two func.func", "two func.func"]
    );
    Ok(())
}

#[test]
fn an_error_names_its_pass() -> Result<()> {
    let error = run(
        &"cse".parse::<Pipeline>()?.pass(&failing())?,
        &RunOptions::new(),
    )
    .unwrap_err();
    assert_eq!(
        (error.kind(), error.pass()),
        (ErrorKind::InvalidIr, Some("t-fail"))
    );
    assert_has(&error.diagnostics()[0].message, "is refused");

    let broken = Pass::new("t-broken", "", |_, _| {
        Err(Error::new(std::fmt::Error).into())
    });
    let error = run(&Pipeline::new().pass(&broken)?, &RunOptions::new()).unwrap_err();
    assert_eq!(error.pass(), Some("t-broken"));
    assert!(error.downcast_ref::<std::fmt::Error>().is_some());

    let host = Host::new();
    let error = host.parse(SOURCE).run_pipeline("cse,transform-interpreter");
    assert_eq!(error.unwrap_err().pass(), Some("transform-interpreter"));
    let unknown = Pipeline::new().text("cse,no-such-pass");
    assert_has(
        &refusal(unknown, ErrorKind::InvalidArgument),
        "no-such-pass",
    );
    Ok(())
}

#[test]
fn observers_borrow_and_see_each_pass() -> Result<()> {
    let (mut before, mut after) = (Vec::new(), Vec::new());
    let sums = |op: OperationView| op.walk().filter(|op| op.is("arith.addi")).count();
    let outcome = run(
        &Pipeline::new()
            .text("cse")?
            .pass(&failing())?
            .text("sccp")?,
        &RunOptions::new()
            .before_pass(|event, op| before.push((event.duration(), sums(op))))
            .after_pass(|event, _| {
                assert!(event.duration() > Duration::ZERO);
                after.push(format!("{} {}", event.pass(), event.has_failed()));
            }),
    );
    refusal(outcome, ErrorKind::InvalidIr);
    assert_eq!(before, [(Duration::ZERO, 2), (Duration::ZERO, 1)]);
    assert_eq!(after, ["cse false", "t-fail true"]);
    Ok(())
}

#[test]
fn an_observer_that_fails_stops_the_run() -> Result<()> {
    let host = Host::new();
    let mut module = host.parse(SOURCE);
    let options = RunOptions::new().after_pass(|_, _| Err::<(), _>(Error::new("seen enough")));
    let outcome = Pipeline::new()
        .text("cse,symbol-dce")?
        .run_with(&mut module, &options);
    assert_has(&refusal(outcome, ErrorKind::CallbackFailed), "seen enough");
    assert_has(&text(&module), "@g");
    Ok(())
}

#[test]
#[should_panic = "broken on purpose"]
fn a_panic_in_an_observer_on_a_worker_reaches_the_caller() {
    let options = RunOptions::new().before_pass(|event, _| {
        assert!(event.pass() != "cse", "broken on purpose");
    });
    let _ = run(&"func.func(cse)".parse().unwrap(), &options);
}

#[test]
fn dumps_and_timing_go_to_borrowed_writers() -> Result<()> {
    let mut texts = [const { Vec::new() }; 5];
    let [before, after, changes, failures, timing] = &mut texts;
    let outcome = run(
        &Pipeline::new().text("cse,sccp")?.pass(&failing())?,
        &RunOptions::new()
            .dump(DumpTime::Before, "cse", before)
            .dump(DumpTime::After, ANY_PASS, after)
            .dump(DumpTime::AfterChange, "sccp", changes)
            .dump(DumpTime::AfterFailure, ANY_PASS, failures)
            .timing_report(timing),
    );
    refusal(outcome, ErrorKind::InvalidIr);
    let [before, after, changes, failures, timing] = texts.map(|it| String::from_utf8(it).unwrap());
    assert_eq!(before.matches("arith.addi").count(), 2);
    assert_eq!(after.matches("IR Dump After").count(), 3);
    assert_eq!(changes, "");
    assert_eq!(failures.matches("IR Dump").count(), 1);
    assert_has(&failures, "t-fail");
    assert_has(&timing, "Execution time report");
    Ok(())
}

#[test]
fn a_writers_error_reaches_the_caller() -> Result<()> {
    let mut room = [0; 8];
    let options = RunOptions::new().dump(DumpTime::After, ANY_PASS, &mut room[..]);
    let error = run(&"cse".parse()?, &options).unwrap_err();
    let cause = error.downcast_ref::<io::Error>().unwrap();
    assert_eq!(cause.kind(), io::ErrorKind::WriteZero);
    Ok(())
}

#[test]
fn the_stock_tool_repeats_a_failure_from_its_reproducer() -> Result<()> {
    let file = new_file("pipeline reproducer.mlir");
    let options = RunOptions::new().reproducer(&file);
    run(&"cse".parse()?, &options)?;
    assert!(!file.exists());

    let pipeline = "cse,transform-interpreter".parse()?;
    let error = run(&pipeline, &options).unwrap_err();
    let mut tool = Command::new(stock_file("bin/mlir-opt"));
    let repeated = tool.arg("--run-reproducer").arg(&file).output().unwrap();
    assert!(!repeated.status.success());
    assert_has(
        &String::from_utf8_lossy(&repeated.stderr),
        &error.diagnostics()[0].message,
    );
    refusal(run(&pipeline, &options), ErrorKind::InputOutput);
    Ok(())
}

/// A pass that says when it has started, and ends only when it is interrupted.
fn endless(started: mpsc::Sender<()>) -> Pass {
    Pass::new("t-endless", "", move |_, _| {
        started.send(()).unwrap();
        loop {
            check_interruption()?;
            thread::sleep(Duration::from_millis(1));
        }
    })
}

#[test]
fn another_thread_cancels_a_pass() -> Result<()> {
    let (started, start) = mpsc::channel();
    let pipeline = Pipeline::new().text("cse")?.pass(&endless(started))?;
    let cancellation = Cancellation::new();
    let remote = cancellation.clone();
    assert!(!cancellation.is_cancelled());
    let canceller = thread::spawn(move || start.recv().map(|()| remote.cancel()));

    let host = Host::new();
    let mut module = host.parse(SOURCE);
    let options = RunOptions::new().cancellation(&cancellation);
    refusal(
        pipeline.run_with(&mut module, &options),
        ErrorKind::Cancelled,
    );
    canceller.join().unwrap().unwrap();
    assert!(cancellation.is_cancelled());
    assert_eq!(find_all(&module, "arith.addi").len(), 1);
    check_interruption()
}

#[test]
fn a_run_that_lasts_too_long_times_out() -> Result<()> {
    let (started, start) = mpsc::channel();
    let pipeline = Pipeline::new().pass(&endless(started))?;
    let within = |timeout| RunOptions::new().timeout(timeout);
    refusal(run(&pipeline, &within(Duration::ZERO)), ErrorKind::TimedOut);
    assert!(start.try_recv().is_err());
    refusal(
        run(&pipeline, &within(Duration::from_millis(50))),
        ErrorKind::TimedOut,
    );
    run(&"cse".parse()?, &within(Duration::MAX))
}
