// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Each callback whose types allow an answer that cannot be right gives one. The
//! run fails, after an error at a place in the source.

use super::*;
use crate::interfaces::call::{PROGRAM, direct, guarded};

/// No op here has this many of anything.
const BEYOND: Selection = Selection::Range(7..9);

#[track_caller]
fn assert_refused(dialect: Dialect, source: &str, run: impl FnOnce(&mut Module) -> Result<()>) {
    let host = host(dialect);
    let outcome = host
        .context
        .parse_module(source)
        .and_then(|mut module| run(&mut module));
    let diagnostics = host.diagnostics();
    assert!(
        outcome
            .as_ref()
            .is_err_and(|error| error.kind() == ErrorKind::CallbackFailed),
        "{outcome:?}\n{diagnostics}"
    );
    assert!(has_located_error(&diagnostics), "{diagnostics}");
}

#[track_caller]
fn under(pipeline: &str, source: &str, ops: impl IntoIterator<Item = Op>) {
    assert_refused(dialect(ops), source, |module| module.run_pipeline(pipeline));
}

/// A value of a type that nothing here asks for.
fn stray(builder: Builder<'_>) -> Result<ValueView<'_>> {
    builder.constant(builder.context().parse_attribute("1.0 : f16")?)
}

#[test]
fn shapes() {
    let resolve = |op| under("resolve-shaped-type-result-dims", ON_TENSOR, [op]);
    resolve(op().reify_dimension(|_, builder, _, _| stray(builder).map(Size::Value)));
    resolve(op().reify_dimension(|_, _, _, _| Ok(Size::Constant(-1))));
    resolve(op().reify_shape(|_, _, _| Ok(vec![Size::Constant(1); 2])));
    resolve(op().reify_shapes(|_, _| Ok(vec![vec![Size::Constant(1)]; 2])));
    resolve(op().reify_shape_tensors(|_, builder, _| Ok(vec![stray(builder)?])));
    resolve(op().destinations_with(|_| BEYOND));
}

#[test]
fn folding_and_analyses() {
    under(
        "canonicalize",
        ON_INDEX,
        [op().folder(|op, _| Ok(Fold::constant(op.context().parse_attribute("1 : i8")?)))],
    );
    under(
        "canonicalize",
        ON_INDEX,
        [op().folder(|op, _| Ok(Fold::Replace(vec![Folded::Value(op.operand(0)); 2])))],
    );
    under(
        "canonicalize",
        ON_INDEX,
        [op().folder(|op, _| Ok(Fold::InPlace(vec![Change::Operand(7, op.operand(0))])))],
    );
    under(
        "canonicalize",
        ON_INDEX,
        [op().canonicalization(|op, rewriter| rewriter.replace(op, [op.operand(0); 2]))],
    );
    under(
        "cse",
        ON_INDEX,
        [
            op().effects_with(|_, effects| {
                effects.push(Effect::new(EffectKind::Read).on_operand(7))
            }),
        ],
    );

    fn narrow<'a>(op: OperationView<'a>, ranges: &Ranges<'a>) -> Result<()> {
        ranges.set(op.result(0), ranges.signed(3, 0..=1)?);
        Ok(())
    }
    under(
        "int-range-optimizations",
        ON_INDEX,
        [op().infer_int_ranges(narrow)],
    );
    under(
        "int-range-optimizations",
        ON_INDEX,
        [op().infer_int_ranges_from_known(narrow)],
    );

    let folding = dialect([
        op().folder(|_, constants| Ok(constants.get(0).map_or(Fold::Declined, Fold::constant)))
    ]);
    assert_refused(
        folding.materialize_constants(|builder, _, _| stray(builder).map(Some)),
        ON_INDEX,
        |module| module.run_pipeline("canonicalize"),
    );
    assert_refused(
        dialect([op().bound_index(|op, _, bounds| {
            bounds.add(Comparison::Equal, bounds.size(op.operand(0), 7))
        })]),
        ON_INDEX,
        |module| {
            find(module, "t.op")
                .result(0)
                .compute_bound(Comparison::Equal)
                .map(drop)
        },
    );
    assert_refused(
        dialect([op().bound_size(|op, _, _, bounds| {
            bounds.add(Comparison::Equal, bounds.index(op.operand(0)))
        })]),
        ON_TENSOR,
        |module| {
            find(module, "t.op")
                .result(0)
                .compute_size_bound(0, Comparison::Equal)
                .map(drop)
        },
    );
}

#[test]
fn calls_and_functions() {
    // The verifier checks these ranges, as they have no cautious answer.
    for call in [
        guarded().forwarded_operands(|_| 7..9),
        guarded().forwarded_results(|_| 7..9),
    ] {
        assert_has(
            &Host::with([direct(call)]).reject(PROGRAM),
            "cannot be 2 from #7",
        );
    }
    assert_refused(
        dialect([direct(
            guarded().expand(|_, builder, _| Ok(vec![stray(builder)?])),
        )])
        .inliner(Inliner::new()),
        PROGRAM,
        |module| module.run_pipeline("inline"),
    );
    let function = || Op::new("op").region("body");
    under(
        "",
        r#""t.op"() ({}) : () -> ()"#,
        [function()
            .callable(|_| Ok(Signature::default()))
            .callable_region(|op| Ok(op.parent().map(|module| module.region(0))))],
    );
}

#[test]
fn control_flow() {
    under(
        "",
        ON_JUMP,
        branching(Branch::new().successor_operands(|_, _| BEYOND)),
    );
    under(
        "sccp",
        ON_JUMP,
        branching(Branch::new().taken_successor(|_, _| Some(7))),
    );

    let exit = RegionTerminator::new;
    let nowhere = || vec![Edge::region(7)];
    under(
        "",
        ON_SCOPE,
        scope_ops(RegionBranch::new(move |_, _| nowhere()), exit()),
    );
    under(
        "",
        ON_SCOPE,
        scope_ops(once().entry_operands(|_, _| BEYOND), exit()),
    );
    under(
        "",
        ON_SCOPE,
        scope_ops(once(), exit().successor_operands(|_, _| BEYOND)),
    );
    under(
        "sccp",
        ON_SCOPE,
        scope_ops(once().entry_successors(move |_, _| nowhere()), exit()),
    );
    under(
        "sccp",
        ON_SCOPE,
        scope_ops(once(), exit().successors(move |_, _| nowhere())),
    );
    let [repeat, end] = scope_ops(once(), exit());
    under(
        "",
        ON_SCOPE,
        [
            repeat.loop_like_with(|_, body| {
                body.region(7);
            }),
            end,
        ],
    );
}

#[test]
fn memory_slots() {
    let allocation = || PromotableAllocation::new(slots);
    let access = || store().stored(|op, _, _| Ok(op.operand(1)));
    under(
        "mem2reg",
        ON_SLOT,
        slot_ops(
            allocation().default_value(|_, _, builder| stray(builder)),
            access(),
            PromotableUser::new(),
        ),
    );
    under(
        "mem2reg",
        ON_SLOT,
        slot_ops(
            allocation(),
            store().stored(|op, _, _| Ok(op.operand(0))),
            PromotableUser::new(),
        ),
    );
}

#[test]
fn bufferization() {
    let bufferize = |model| {
        under(
            "one-shot-bufferize{bufferize-function-boundaries}",
            ON_TENSOR,
            [op().bufferizable(model)],
        )
    };
    bufferize(Bufferizable::new(|op, _, _| Ok(vec![op.operand(0)])));
    bufferize(Bufferizable::new(|op, bufferizer, _| {
        Ok(vec![bufferizer.buffer(op.operand(0))?; 2])
    }));
    bufferize(
        Bufferizable::new(|op, bufferizer, _| {
            Ok(bufferizer.buffer_type(op.result(0)).map(|_| vec![])?)
        })
        .buffer_type(|op, _, _| op.context().parse_type("f16").map(Some)),
    );
}

#[test]
fn aliases() {
    for op in [
        op().view_source_with(|_| 7),
        op().aliases_with(|op, aliases| aliases.add(op.operand(0), op.result(0))),
    ] {
        under("buffer-deallocation-simplification", ON_BUFFER, [op]);
    }
    let alias = Alias {
        equivalent: true,
        definite: true,
    };
    let to_an_operand =
        Bufferizable::new(|_, _, _| Ok(vec![])).describe_operand(move |op, _, buffer| {
            buffer.alias(op.operand(0), alias);
        });
    under(
        "one-shot-bufferize",
        ON_TENSOR,
        [op().bufferizable(to_an_operand)],
    );
}

/// A type belongs to no op, so these errors have no place in the source.
#[test]
fn layouts() {
    for layout in [
        TypeLayout::new(24, 3),
        TypeLayout::new(8, 0),
        TypeLayout {
            preferred_alignment: 2,
            ..TypeLayout::new(32, 4)
        },
    ] {
        let host = host(dialect([]).type_kind(word().data_layout_with(move |_, _| Some(layout))));
        refusal(
            host.parse(ON_WORDS)
                .run_pipeline("func.func(promote-buffers-to-stack)"),
            ErrorKind::CallbackFailed,
        );
        assert_has(&host.diagnostics(), "no type has");
    }
}

#[test]
fn tiling() {
    fn square<'a>() -> Tile<'a> {
        Tile {
            sizes: vec![Index::Constant(2); 2],
            ..Tile::default()
        }
    }
    let sound = || Tiling::new(|_| 1, whole, clone);
    let tile = |tiling| {
        under(
            "transform-interpreter",
            &script(ON_TENSOR, TILE),
            [op().destination("input").tiling(tiling)],
        )
    };
    tile(Tiling::new(|_| 1, |_, _| Ok(square()), clone));
    tile(Tiling::new(
        |_| 1,
        whole,
        |op, builder, tile| {
            Ok(clone(op, builder, tile)?.map(|tiled| Tiled {
                values: vec![op.operand(0); 2],
                ..tiled
            }))
        },
    ));
    tile(sound().result_tile(|_, _, _, _| Ok(square())));
    under(
        "transform-interpreter",
        &script(ON_CHAIN, FUSE),
        chain_ops(sound().iteration_tile(|_, _, _, _| Ok(Some(square())))),
    );
}

#[test]
fn casts_subsets_and_ownership() {
    assert_refused(
        dialect([op().vector_unroll_with(|_| vec![0])]),
        ON_INDEX,
        |module| find(module, "t.op").unroll_shape().map(drop),
    );
    assert_refused(
        converting_calls(
            Inliner::new().materialize_call_conversion(|builder, _, _| stray(builder).map(Some)),
        ),
        ON_UNEQUAL_CALL,
        |module| module.run_pipeline("inline"),
    );
    for subset in [
        Subset::new().slice(|_| {
            Ok(Some(Tile {
                sizes: vec![1.into(); 7],
                ..Tile::default()
            }))
        }),
        Subset::new().build_extraction(|_, builder| stray(builder).map(Some)),
    ] {
        assert_refused(inserting(subset), ON_INSERTION, ask_subset);
    }
    for model in [
        BufferDeallocation::new().process(|op, deallocator, builder| {
            deallocator.set_ownership(op.result(0), stray(builder)?);
            Ok(())
        }),
        BufferDeallocation::new()
            .materialize_ownership(|_, _, _, builder| stray(builder).map(Some)),
    ] {
        under(
            deallocation::PIPELINE,
            deallocation::RETURNED,
            [op().buffer_deallocation(model)],
        );
    }
    let consumer =
        MemorySpaceCastConsumer::new().rebuild(|_, _, _, builder| Ok(vec![stray(builder)?]));
    under(
        spaces::PIPELINE,
        spaces::SOURCE,
        spaces::ops(spaces::promotable(), consumer),
    );
}

#[test]
fn stock_interfaces_of_kinds() {
    let negative = ShapedType::new(|word| {
        Ok(TypeShape {
            element: Type::index(word.context()),
            sizes: Some(vec![Some(-2)]),
        })
    });
    let no_buffer = TensorLike::new(|word| Ok(Some(Type::index(word.context()))));
    refusal(
        ask_word(word().shaped_type(negative), |word| word.shape().map(drop)),
        ErrorKind::CallbackFailed,
    );
    refusal(
        ask_word(word().tensor_like(no_buffer), |word| {
            word.buffer_type().map(drop)
        }),
        ErrorKind::CallbackFailed,
    );

    let no_map = MemRefLayout::new(|word| Ok(Attribute::unit(word.context())));
    let host = host(dialect([]).attribute_kind(Kind::new("word").memref_layout(no_map)));
    refusal(
        host.context
            .parse_module("func.func private @f(memref<4xi8, #t.word>)"),
        ErrorKind::CallbackFailed,
    );
}

#[test]
fn fillings_of_holes() {
    let no_such_argument = shop().fill_directive(
        "directive:Dozens",
        |parser| {
            parser
                .attribute()
                .map(|count| parser.argument(7).set_attribute(count))
        },
        |_| (),
    );
    assert_refused(no_such_argument, "shop.order 1", |_| Ok(()));

    let two_types = shop().fill_type_rule("shop.weigh:rule:item:weight", |sources| {
        Ok(vec![Type::float32(sources.context()); 2])
    });
    assert_refused(two_types, &using(WEIGH), |_| Ok(()));

    let other_type = shop().fill_op("shop.wrap:folder", |op| {
        op.folder(|op, _| Ok(Fold::constant(op.context().parse_attribute("1.0")?)))
    });
    let source = format!("func.func @f(%byte: i8) -> i8 {{ {WRAP} return %0 : i8 }}");
    assert_refused(other_type, &source, |module| {
        module.run_pipeline("canonicalize")
    });
}
