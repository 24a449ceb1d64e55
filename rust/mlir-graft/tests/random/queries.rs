// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Every query, on an op that may be malformed.

use crate::Game;
use mlir_graft::{melior::ir::Module, *};
use std::hint::black_box;

/// Asks and counts each query, whatever its answer is.
macro_rules! ask {
    ($game:ident: $($query:expr),* $(,)?) => {$(
        $game.trace(|| stringify!($query).into());
        $game.queries.count(&$query);
    )*};
}

fn analyse(game: &Game, op: OperationView) -> Option<()> {
    let root = game.dice.pick(op.ancestors())?;
    let analyses = Analyses::new(root).ok()?;
    let other = game.dice.pick(root.walk())?;
    let value = game.dice.pick(op.operands().chain(op.results()))?;
    let block = op.block()?;
    ask! { game:
        analyses.dominates(op, other),
        analyses.post_dominates(op, other),
        analyses.immediate_dominator(block),
        analyses.live_out(block),
        analyses.is_dead_after(value, other),
        analyses.access(other, value),
        analyses.backward_slice(op),
        analyses.forward_slice(op),
        analyses.callables(),
        analyses.constant(value),
        analyses.range(value),
        SymbolTable::new(root).and_then(|table| table.users(other)),
    }
    Some(())
}

pub fn read(game: &Game, op: OperationView) {
    if game.dice.one_in(20) {
        game.trace(|| format!("analysing around {op}"));
        analyse(game, op);
    }
    let index = game.dice.below(2);
    game.trace(|| format!("asking {op}"));
    ask! { game:
        op.speculatability(),
        op.captured_values(),
        op.evaluate(op.operands().map(ValueView::constant)),
        op.is_speculatable(),
        op.effects(),
        op.effects_recursively(),
        op.is_memory_effect_free(),
        op.would_be_trivially_dead(),
        op.infer_result_types(),
        op.infer_shape_components(),
        op.infer_int_ranges(&Ranges::new()),
        op.callee(),
        op.resolve_callee(),
        op.forwarded_operands(),
        op.forwarded_results(),
        op.verify_call(),
        op.verify_call_against(&Signature::default()),
        op.signature(),
        op.callable_region(),
        op.argument_attribute(index, "t.note"),
        op.result_attribute(index, "t.note"),
        op.symbol_name(),
        op.visibility(),
        op.is_declaration(),
        op.successor_operands(index),
        op.region_successors(Point::Parent),
        op.region_successors(Point::Region(index)),
        op.region_execution(index),
        op.loop_bounds(),
        op.destinations(),
        op.view_source(),
        op.guaranteed_forms(),
        op.are_cast_compatible(op.operands().map(ValueView::r#type), op.results().map(ValueView::r#type)),
        op.select_operands(),
        op.branch_weights(),
        op.unroll_shape(),
        op.offsets_sizes_and_strides(),
        op.shaped_dim(),
        op.subset_operands(),
        op.subset_slice(),
        op.compare_subsets(op),
        op.alignment(),
        op.memory_space_cast(),
        op.fast_math_flags(),
        op.overflow_flags(),
        op.rounding_mode(),
        op.declared_operands(index).map(Vec::from_iter),
        op.declared_results(index).map(Vec::from_iter),
        op.declared_regions(index).map(Vec::from_iter),
        op.declared_successors(index).map(Vec::from_iter),
        op.declared_attribute(index),
        op.groups("caseOperands"),
    }
    let symbol = op.context().parse_attribute("@identity").unwrap();
    game.trace(|| "lookup_symbol".into());
    black_box(op.lookup_symbol(symbol));
    for value in op.results() {
        ask! { game:
            op.alias_sources(value),
            value.compute_bound(Comparison::LessOrEqual),
            value.compute_size_bound(index, Comparison::Equal),
            DataLayout::at(op).query(value.r#type()),
            value.r#type().shape(),
            value.r#type().describe_pointer(),
            value.r#type().with_memory_space(None),
            value.r#type().buffer_type(),
        }
        game.trace(|| "constant".into());
        black_box((value.constant(), value.constant_int(), value.may_equal(0)));
    }
    // What cannot return an error may leave it with the context.
    ask!(game: op.context().take_failure());
}

/// The queries that build IR, and the setters of interfaces.
pub fn write(game: &Game, module: &Module, op: OperationView) {
    let (Ok(place), Ok(editor)) = (module.before(op), module.edit(op)) else {
        return;
    };
    let (builder, index) = (place.builder(), game.dice.below(2));
    let op = *editor;
    let note = op.context().parse_attribute("unit").ok();
    game.trace(|| format!("asking {op}"));
    ask! { game:
        op.reify_dimension(builder, 0, index),
        op.reify_shape(builder, index),
        op.reify_shapes(builder),
        op.reify_shape_tensors(builder),
        op.build_subset_extraction(builder),
        op.generate_runtime_checks(builder),
        editor.set_argument_attribute(index, "t.note", note),
        editor.set_result_attribute(index, "t.note", None),
        editor.set_visibility(Visibility::Nested),
    }
}
