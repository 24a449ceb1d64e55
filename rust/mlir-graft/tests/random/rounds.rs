// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! One round: a few steps under one of the drivers, and then all that reads IR.

use crate::{Game, queries, steps};
use mlir_graft::{
    melior::{Context, ir::Module},
    *,
};
use std::sync::{Arc, atomic::Ordering::Relaxed};

pub fn register_pass(game: &Arc<Game>) -> Result<()> {
    let game = game.clone();
    Pass::new("random-steps", "", move |function, _| {
        Ok(function.rewrite(|function, rewriter| burst(&game, function, rewriter))?)
    })
    .register()
}

pub fn play(game: &Arc<Game>, context: &Context) -> Result<()> {
    let mut module = context.parse_module(game.dice.choose(&game.catalogue.programs))?;
    for _ in 0..=game.dice.below(2) {
        game.budget.store(1 + game.dice.below(5), Relaxed);
        let outcome = change(game, &mut module);
        game.trace(|| format!("the driver gave {outcome:?}\n{}", module.view()));
        game.drivers.count(&outcome);
    }
    inspect(game, &mut module)
}

fn change(game: &Arc<Game>, module: &mut Module) -> Result<()> {
    let shared = game.clone();
    match game.dice.below(8) {
        0..=2 => {
            game.trace(|| "in the module".into());
            module.view_mut().rewrite(|root, rewriter| {
                while spend(game) {
                    let _refusal = steps::take(game, root, None, rewriter);
                }
                Ok(())
            })
        }
        3 => {
            game.trace(|| "in a pass".into());
            module.run_pipeline("any(random-steps)")
        }
        4 | 5 => {
            game.trace(|| "in patterns".into());
            let patterns = PatternSet::new().add(ANY_OP, move |op, rewriter| {
                if !shared.dice.one_in(6) {
                    return Ok(());
                }
                burst(&shared, op, rewriter)
            });
            module.view_mut().apply_greedily(&patterns).map(drop)
        }
        _ => {
            game.trace(|| "in a conversion".into());
            let mut conversion = Conversion::new().pattern(ANY_OP, move |op, _, rewriter| {
                if !shared.dice.one_in(6) {
                    return Ok(());
                }
                let region = shared.dice.pick(op.regions());
                if let Some(region) = region.filter(|_| shared.dice.one_in(3)) {
                    shared.trace(|| format!("convert a region of {op}"));
                    shared.count_step(rewriter.convert_region(region))?;
                }
                burst(&shared, op, *rewriter)
            });
            if game.dice.one_in(2) {
                game.trace(|| "that widens i32".into());
                conversion = conversion.convert_type(|context, original| {
                    let is_narrow = original == context.parse_type("i32")?;
                    is_narrow.then(|| context.parse_type("i64")).transpose()
                });
            }
            if game.dice.one_in(4) {
                game.trace(|| "with structural patterns".into());
                conversion = conversion.structural_patterns();
            }
            module.view_mut().apply_partial(&conversion)
        }
    }
}

fn spend(game: &Game) -> bool {
    let less = |left: usize| left.checked_sub(1);
    game.budget.fetch_update(Relaxed, Relaxed, less).is_ok()
}

/// A callback's steps. They may aim anywhere in the module, and most refusals
/// are ignored.
fn burst<'a>(game: &Game, op: OperationView<'a>, rewriter: Rewriter<'a>) -> Result<()> {
    let module = op.ancestors().last().unwrap_or(op);
    let near = Some(op).filter(|op| op.regions().len() == 0 || game.dice.one_in(3));
    game.trace(|| format!("a callback on {}", op.name()));
    while spend(game) {
        let outcome = steps::take(game, module, near, rewriter);
        game.trace(|| module.to_string());
        if game.dice.one_in(4) {
            let asked = game.dice.pick(module.walk()).unwrap_or(op);
            queries::read(game, asked);
        }
        if game.dice.one_in(4) {
            return outcome;
        }
    }
    Ok(())
}

/// In such a block MLIR's verifier lets an op use a value that its parser cannot see there.
fn has_unreachable_block(root: OperationView) -> Result<bool> {
    let analyses = Analyses::new(root)?;
    let regions = root.walk().flat_map(OperationView::regions);
    for block in regions.flat_map(|region| region.blocks().skip(1)) {
        if analyses.immediate_dominator(block)?.is_none() {
            return Ok(true);
        }
    }
    Ok(false)
}

fn inspect(game: &Game, module: &mut Module) -> Result<()> {
    let ops: Vec<_> = module.view().walk().collect();
    ops.iter().for_each(|op| queries::read(game, *op));
    for op in ops.into_iter().filter(|_| game.dice.one_in(4)) {
        queries::write(game, module, op);
    }

    game.trace(|| format!("printing and verifying {}", module.view()));
    assert!(module.print()?.contains("module"));
    let verdict = module.verify();
    game.modules.count(&verdict);
    if verdict.is_ok() && !has_unreachable_block(module.view())? {
        let text = module.view().to_string();
        let again = module.view().context().parse_module(&text);
        assert!(again.is_ok(), "this verifies, and does not parse:\n{text}");
    }

    game.trace(|| "folding".into());
    let folded = match game.dice.below(2) {
        0 => module.run_pipeline("canonicalize"),
        _ => (module.view_mut().apply_greedily(&PatternSet::new())).map(drop),
    };
    assert!(
        verdict.is_ok() || folded.is_err(),
        "an invalid module was folded:\n{}",
        module.view()
    );
    assert!(module.print()?.contains("module"));
    Ok(())
}
