// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What callbacks capture is dropped exactly once, and not too early.

use crate::support::*;
use std::{
    sync::{
        Arc, Barrier,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    thread,
};

#[derive(Clone, Default)]
struct Drops(Arc<AtomicUsize>);

struct Token(Drops);

impl Drop for Token {
    fn drop(&mut self) {
        self.0.0.fetch_add(1, SeqCst);
    }
}

impl Drops {
    fn count(&self) -> usize {
        self.0.load(SeqCst)
    }

    /// Makes `op` speculatable, by a callback whose drop is counted.
    fn watch(&self, op: Op) -> Op {
        let token = Token(self.clone());
        op.speculatable_if(move |_| token.0.count() == 0)
    }
}

#[test]
fn a_callback_lives_until_its_last_user_is_gone() {
    let drops = Drops::default();
    let dialect = dialect([drops.watch(unary("op"))]);
    let registry = stock_registry();
    dialect.register(&registry).unwrap();
    let (first, second) = (Host::with_registry(&registry), Host::with_dialect(&dialect));
    drop((dialect, registry, second));

    let module = first.parse(&in_loop("f", r#""t.op"(%x) : (i32) -> i32"#));
    assert!(find(&module, "t.op").is_speculatable().unwrap());
    drop(module);
    drop(first);
    assert_eq!(drops.count(), 1);
}

#[test]
fn an_op_that_joins_no_dialect_drops_its_callbacks() {
    let drops = Drops::default();
    drop(drops.watch(unary("op")));
    assert_eq!(drops.count(), 1);
}

#[test]
fn a_refused_model_is_dropped_at_once() {
    let drops = Drops::default();
    let dialect = dialect([drops.watch(unary("op").speculatable_if(|_| true))]);
    assert_eq!(drops.count(), 1);
    assert_has(
        &dialect.verify().unwrap_err().to_string(),
        "ConditionallySpeculatable",
    );
    drop(dialect);
    assert_eq!(drops.count(), 1);
}

#[test]
fn a_context_does_not_keep_a_refused_extension() {
    let (drops, host) = (Drops::default(), Host::new());
    let extension = Extension::new().op(drops.watch(Op::new("arith.divsi")));
    refusal(extension.apply(&host.context), ErrorKind::AlreadyExists);
    drop(extension);
    assert_eq!(drops.count(), 1);
    drop(host);
    assert_eq!(drops.count(), 1);
}

#[test]
fn a_context_keeps_an_applied_extension() {
    let (drops, host) = (Drops::default(), Host::new());
    Extension::new()
        .op(drops.watch(Op::new("memref.copy")))
        .apply(&host.context)
        .unwrap();
    assert_eq!(drops.count(), 0);
    drop(host);
    assert_eq!(drops.count(), 1);
}

#[test]
fn a_constraint_that_is_used_twice_is_dropped_once() {
    let drops = Drops::default();
    let token = Token(drops.clone());
    let shared = types::predicate("alive", move |_| token.0.count() == 0);
    let host = Host::with([Op::new("op")
        .operand("input", shared.clone())
        .result("output", shared)]);
    host.parse(&in_loop("f", r#""t.op"(%x) : (i32) -> i32"#));
    drop(host);
    assert_eq!(drops.count(), 1);
}

#[test]
fn a_panic_in_drop_does_not_unwind_into_the_library() {
    struct Bomb(Token);
    impl Drop for Bomb {
        fn drop(&mut self) {
            panic!("in drop");
        }
    }

    let drops = Drops::default();
    let bomb = Bomb(Token(drops.clone()));
    drop(Host::with([unary("op").speculatable_if(move |_| {
        let bomb = &bomb;
        bomb.0.0.count() == 0
    })]));
    assert_eq!(drops.count(), 1);
}

#[test]
fn one_definition_serves_two_contexts_on_two_threads() {
    let drops = Drops::default();
    let dialect = dialect([drops.watch(unary("op").no_memory_effect())]);
    let together = Barrier::new(2);
    let hoist = || {
        together.wait();
        let host = Host::with_dialect(&dialect);
        let mut module = host.parse(&in_loop("f", r#""t.op"(%x) : (i32) -> i32"#));
        host.expect(module.run_pipeline("loop-invariant-code-motion"));
        holder(&module, "t.op")
    };
    thread::scope(|scope| {
        for thread in [scope.spawn(hoist), scope.spawn(hoist)] {
            assert_eq!(thread.join().unwrap(), "func.func");
        }
    });
    drop(dialect);
    assert_eq!(drops.count(), 1);
}
