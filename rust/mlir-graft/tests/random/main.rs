// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Builds and edits stock ops at random, and then queries, folds, prints and
//! verifies them. Nothing may crash.
//!
//! Each round starts from a valid program and depends only on its number.
//! `GRAFT_RANDOM_FIRST` is the number of the first round, `GRAFT_RANDOM_STEPS`
//! says after how many changes to stop, and `GRAFT_RANDOM_TRACE` prints each call
//! before it is made.

#![forbid(unsafe_code)]

mod catalogue;
mod dice;
mod queries;
mod rounds;
mod steps;

use catalogue::Catalogue;
use dice::Dice;
use mlir_graft::{
    Result,
    melior::{Context, dialect::DialectRegistry, utility::register_all_dialects},
};
use std::{
    env,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

/// What the test and its callbacks share.
struct Game {
    catalogue: Catalogue,
    dice: Dice,
    is_traced: bool,
    /// How many more steps the round's callbacks may take.
    budget: AtomicUsize,
    steps: Tally,
    queries: Tally,
    drivers: Tally,
    modules: Tally,
}

impl Game {
    fn trace(&self, line: impl FnOnce() -> String) {
        if self.is_traced {
            eprintln!("{}", line());
        }
    }

    fn count_step(&self, outcome: Result<()>) -> Result<()> {
        self.trace(|| format!("  gave {outcome:?}"));
        self.steps.count(&outcome);
        outcome
    }
}

#[derive(Debug, Default)]
struct Tally {
    accepted: AtomicUsize,
    refused: AtomicUsize,
}

impl Tally {
    fn count<T>(&self, outcome: &Result<T>) {
        match outcome {
            Ok(_) => self.accepted.fetch_add(1, Relaxed),
            Err(_) => self.refused.fetch_add(1, Relaxed),
        };
    }

    fn total(&self) -> usize {
        self.accepted.load(Relaxed) + self.refused.load(Relaxed)
    }

    /// A run in which nearly all ends one way would show little.
    #[track_caller]
    fn assert_mixed(&self, what: &str, percent: usize) {
        println!("{what}: {self:?}");
        let rarer = self.accepted.load(Relaxed).min(self.refused.load(Relaxed));
        assert!(rarer * 100 > self.total() * percent, "{what}: {self:?}");
    }
}

fn setting(name: &str, default: usize) -> usize {
    env::var(name).map_or(default, |text| text.parse().expect("a number"))
}

#[test]
fn random_changes_never_crash() -> Result<()> {
    let registry = DialectRegistry::new();
    register_all_dialects(&registry);
    let context = Context::new_with_registry(&registry, false);
    context.load_all_available_dialects();
    context.attach_diagnostic_handler(|_| true);

    let game = Arc::new(Game {
        catalogue: Catalogue::read(&context),
        dice: Dice::default(),
        is_traced: env::var_os("GRAFT_RANDOM_TRACE").is_some(),
        budget: AtomicUsize::default(),
        steps: Tally::default(),
        queries: Tally::default(),
        drivers: Tally::default(),
        modules: Tally::default(),
    });
    rounds::register_pass(&game)?;
    let steps = setting("GRAFT_RANDOM_STEPS", 10_000);
    let mut round = setting("GRAFT_RANDOM_FIRST", 0);
    while game.steps.total() < steps {
        // The harness shows this if the test fails, and at once with `--nocapture`.
        println!("round {round}");
        game.dice.seed(round as u64);
        rounds::play(&game, &context)?;
        round += 1;
    }

    game.steps.assert_mixed("steps", 20);
    game.queries.assert_mixed("queries", 10);
    game.drivers.assert_mixed("drivers", 15);
    game.modules.assert_mixed("modules", 20);
    Ok(())
}
