// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Workers that contexts share.

use crate::support::*;
use std::{
    collections::HashSet,
    sync::{Arc, Barrier, Mutex},
    thread,
    time::Duration,
};

fn host_on(pool: &ThreadPool) -> Host {
    let mut host = Host::new();
    host.context.set_thread_pool_checked(pool).unwrap();
    host
}

fn functions(count: usize) -> String {
    let function = |index| format!("func.func @f{index}() {{ return }}\n");
    (0..count).map(function).collect()
}

fn on_functions(run: impl Fn() -> Result<()> + Send + Sync + 'static) -> Result<Pipeline> {
    let pass = Pass::new("t-work", "", move |_, _| Ok(run()?));
    Pipeline::new().nested("func.func", &Pipeline::new().pass(&pass)?)
}

#[test]
fn a_pool_has_the_size_that_was_asked_for() -> Result<()> {
    assert_eq!(ThreadPool::new(4096)?.size(), 4096);
    assert!(ThreadPool::new(0)?.size() > 0);
    for size in [4097, usize::MAX] {
        refusal(ThreadPool::new(size), ErrorKind::InvalidArgument);
    }

    let mut context = Context::new_with_threading(false);
    for size in [3, 5] {
        context.set_thread_pool_checked(&ThreadPool::new(size)?)?;
        assert_eq!(context.thread_count(), size);
    }
    Ok(())
}

#[test]
fn contexts_on_several_threads_share_the_workers() -> Result<()> {
    let pool = ThreadPool::new(2)?;
    let workers = Arc::new(Mutex::new(HashSet::new()));
    let seen = workers.clone();
    let pipeline = on_functions(move || {
        seen.lock().unwrap().insert(thread::current().id());
        Ok(())
    })?;
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let host = host_on(&pool);
                host.expect(pipeline.run(&mut host.parse(&functions(16))));
            });
        }
    });
    assert!((1..=2).contains(&workers.lock().unwrap().len()));
    Ok(())
}

#[test]
fn the_workers_end_with_the_last_user_of_their_pool() -> Result<()> {
    thread_local!(static KEPT: Mutex<Option<Arc<()>>> = const { Mutex::new(None) });
    let token = Arc::new(());
    let watch = Arc::downgrade(&token);

    let host = host_on(&ThreadPool::new(2)?);
    on_functions(move || {
        KEPT.with(|kept| *kept.lock().unwrap() = Some(token.clone()));
        Ok(())
    })?
    .run(&mut host.parse(&functions(4)))?;
    assert!(watch.strong_count() > 0);
    drop(host);
    assert_eq!(watch.strong_count(), 0);
    Ok(())
}

#[test]
fn a_worker_drops_its_own_pool_and_a_context_that_has_used_it() -> Result<()> {
    let pool = ThreadPool::new(1)?;
    let host = host_on(&pool);
    let (pool, caller) = (Arc::new(Mutex::new(Some(pool))), thread::current().id());
    let slot = pool.clone();
    on_functions(move || {
        assert_ne!(thread::current().id(), caller);
        let Some(pool) = slot.lock().unwrap().take() else {
            return Ok(());
        };
        let inner = host_on(&pool);
        drop(pool);
        inner.parse(&functions(4)).run_pipeline("func.func(cse)")
    })?
    .run(&mut host.parse(&functions(2)))?;
    assert!(pool.lock().unwrap().is_none());
    assert_has(&host.optimize(&functions(2), "func.func(cse)"), "@f1");
    Ok(())
}

#[test]
fn a_worker_that_waits_in_one_run_does_not_cancel_another() -> Result<()> {
    let pool = ThreadPool::new(1)?;
    let (cancellation, meeting) = (Cancellation::new(), Arc::new(Barrier::new(2)));

    // Once the other thread's work is in the queue, the only worker waits for work of its own.
    let (request, started) = (cancellation.clone(), meeting.clone());
    let first = Mutex::new(Some(pool.clone()));
    let cancelled = on_functions(move || {
        if let Some(pool) = first.lock().unwrap().take() {
            let inner = host_on(&pool);
            started.wait();
            thread::sleep(Duration::from_millis(50));
            request.cancel();
            inner.parse(&functions(2));
        }
        check_interruption()
    })?;

    // Its verifier needs the worker, which is in the middle of the cancelled run's pass.
    let patient = dialect([Op::new("patient").verifier(|_| Ok(check_interruption()?))]);
    thread::scope(|scope| {
        let other = scope.spawn(|| {
            let host = host_on(&pool);
            patient.load(&host.context)?;
            let source = functions(2).replace("return", r#""t.patient"() : () -> () return"#);
            meeting.wait();
            host.context.parse_module(source).map(drop)
        });
        let host = host_on(&pool);
        let options = RunOptions::new().cancellation(&cancellation);
        let outcome = cancelled.run_with(&mut host.parse(&functions(2)), &options);
        refusal(outcome, ErrorKind::Cancelled);
        other.join().unwrap()
    })
}
