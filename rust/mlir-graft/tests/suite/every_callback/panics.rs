// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Each callback panics in turn, under the stock code that calls it. The panic
//! reaches the caller, after an error at a place in the source.
//!
//! Those of passes, pattern sets, speculation and `Op::verifier` are tested with them.

use super::*;
use crate::interfaces::{
    offset_size_and_stride::{slice, slicing},
    tensor_like,
};
use melior::ir::{attribute::TypeAttribute, operation::OperationLike};
use std::panic::{self, AssertUnwindSafe};

struct Boom;

/// Unlike `panic!`, it does not print.
fn boom<T>() -> T {
    panic::resume_unwind(Box::new(Boom))
}

/// Fails in a callback that may answer with a plain `T` or a `Result`.
fn fails<T>() -> Result<T> {
    boom()
}

#[track_caller]
fn assert_reaches_caller(
    dialect: Dialect,
    source: &str,
    run: impl FnOnce(&mut Module) -> Result<()>,
) {
    let host = host(dialect);
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        let mut module = host.context.parse_module(source)?;
        run(&mut module)?;
        text(&module);
        host.context.take_failure()
    }));
    let diagnostics = host.diagnostics();
    assert!(
        outcome.as_ref().is_err_and(|panic| panic.is::<Boom>()),
        "{outcome:?}\n{diagnostics}"
    );
    assert!(has_located_error(&diagnostics), "{diagnostics}");
}

/// For the callbacks of kinds, whose errors have no place in the source.
#[track_caller]
fn assert_reaches_parser(dialect: Dialect, source: &str) {
    let host = host(dialect);
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        host.context.parse_module(source).map(drop)
    }));
    assert!(outcome.is_err_and(|panic| panic.is::<Boom>()), "{source}");
    assert_has(&host.diagnostics(), "panicked");
}

#[track_caller]
fn under(pipeline: &str, source: &str, ops: impl IntoIterator<Item = Op>) {
    assert_reaches_caller(dialect(ops), source, |module| module.run_pipeline(pipeline));
}

#[test]
fn types_and_shapes() {
    let rule = || {
        TypeRule::new("it fits", ["input"], "output", |sources| {
            Ok(vec![Type::index(sources.context())])
        })
    };
    let infers = || op().infer_result_types(|op| Ok(vec![Type::index(op.context())]));
    for op in [
        Op::new("op")
            .operand("input", types::predicate("any", |_| fails()))
            .result("output", ANY),
        op().attribute("tag", attributes::predicate("any", |_| fails())),
        op().region_verifier(|_| boom()),
        op().verify_symbol_uses(|_, _| boom()),
        op().types_match_with("it fits", "input", "output", |_, _| boom()),
        op().infer_types_from(rule().matches_if(|_, _| fails())),
        op().infer_result_types(|_| boom()),
        infers().refine_result_types(|_, _| boom()),
        infers().result_types_compatible_if(|_, _| fails()),
        op().reify_dimension(|_, _, _, _| boom()),
        op().reify_shape(|_, _, _| boom()),
        op().reify_shapes(|_, _| boom()),
        op().reify_shape_tensors(|_, _, _| boom()),
        op().destinations_with(|_| fails()),
        op().guaranteed_forms(|_| boom()),
    ] {
        under("resolve-shaped-type-result-dims", ON_TENSOR, [op]);
    }
    assert_reaches_caller(
        dialect([op().infer_shape_components(|_| boom())]),
        ON_TENSOR,
        |module| find(module, "t.op").infer_shape_components().map(drop),
    );
}

#[test]
fn syntax_and_names() {
    let scope = || {
        Op::new("scope")
            .region("body")
            .traits([Trait::SingleBlock, Trait::NoTerminator])
    };
    let generic = r#""t.scope"() ({ ^entry(%x: i1): }) : () -> ()"#;
    under("", "t.scope", [scope().syntax(|_| boom(), |_| ())]);
    under(
        "",
        "t.scope",
        [scope()
            .format("custom<Body>($body) attr-dict")
            .directive("Body", |_| boom(), |_| ())],
    );
    under("", generic, [scope().syntax(|_| Ok(()), |_| fails())]);
    under("", generic, [scope().name_blocks(|_, _| fails())]);
    under(
        "",
        generic,
        [scope().name_block_arguments(|_, _, _| fails())],
    );
    under("", ON_INDEX, [op().name_results(|_, _| fails())]);
}

#[test]
fn kinds() {
    let with = |kind| dialect([]).attribute_kind(kind);
    let source = "module attributes {t.form = #t.form} { transform.payload attributes {normal_forms = [#t.form]} {} }";
    let form = || Kind::new("form");
    assert_reaches_caller(with(form().verifier(|_| boom())), source, |_| Ok(()));
    assert_reaches_caller(with(form().syntax(|_| boom(), |_| ())), source, |_| Ok(()));
    assert_reaches_caller(with(form().normal_form(|_, _| boom())), source, |_| Ok(()));
}

#[test]
fn folding_and_analyses() {
    under("canonicalize", ON_INDEX, [op().folder(|_, _| boom())]);
    under(
        "canonicalize",
        ON_INDEX,
        [op().canonicalization(|_, _| boom())],
    );
    under("cse", ON_INDEX, [op().effects_with(|_, _| fails())]);
    under(
        "int-range-optimizations",
        ON_INDEX,
        [op().infer_int_ranges(|_, _| fails())],
    );
    under(
        "int-range-optimizations",
        ON_INDEX,
        [op().infer_int_ranges_from_known(|_, _| fails())],
    );

    let folding = dialect([
        op().folder(|_, constants| Ok(constants.get(0).map_or(Fold::Declined, Fold::constant)))
    ]);
    assert_reaches_caller(
        folding.materialize_constants(|_, _, _| boom()),
        ON_INDEX,
        |module| module.run_pipeline("canonicalize"),
    );
    assert_reaches_caller(
        dialect([op().bound_index(|_, _, _| fails())]),
        ON_INDEX,
        |module| {
            find(module, "t.op")
                .result(0)
                .compute_bound(Comparison::Equal)
                .map(drop)
        },
    );
    assert_reaches_caller(
        dialect([op().bound_size(|_, _, _, _| fails())]),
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
fn conversions() {
    let replacing = || {
        Conversion::new()
            .legal(ANY_OP)
            .illegal("t")
            .pattern("t.op", |op, _, rewriter| {
                rewriter.replace(
                    op,
                    [rewriter.constant(op.context().parse_attribute("1 : i8")?)?],
                )
            })
    };
    let narrowing = replacing().convert_type(|context, _| context.parse_type("i8").map(Some));
    for conversion in [
        replacing().legal_if("t.op", |_| fails()),
        replacing().pattern_with_benefit("t.op", 2, |_, _, _| boom()),
        narrowing.materialize(|_, _, _| boom()),
    ] {
        assert_reaches_caller(dialect([op()]), ON_INDEX, |module| {
            module.view_mut().apply_partial(&conversion)
        });
    }
}

#[test]
fn calls_and_symbols() {
    use crate::interfaces::call::{PROGRAM, direct, guarded};

    under("", PROGRAM, [direct(guarded().callee_with(|_| fails()))]);
    under(
        "",
        PROGRAM,
        [direct(guarded().forwarded_operands(|_| fails()))],
    );
    under(
        "",
        PROGRAM,
        [direct(guarded().forwarded_results(|_| fails()))],
    );
    under(
        "",
        &PROGRAM.replace("%dead: f32", "%dead: f64"),
        [direct(guarded().compatible_if(|_, _, _| fails()))],
    );
    under(
        "remove-dead-values",
        PROGRAM,
        [direct(guarded().resize(|_, _, _| fails()))],
    );
    let expanding = dialect([direct(guarded().expand(|_, _, _| boom()))]).inliner(Inliner::new());
    assert_reaches_caller(expanding, PROGRAM, |module| module.run_pipeline("inline"));

    let symbol = r#""t.op"() <{sym_name = "s", sym_visibility = "private"}> ({}) : () -> ()"#;
    let op = || Op::new("op").region("body").symbol();
    under(
        "",
        &symbol.replace("private", "public"),
        [op().declaration_if(|_| fails())],
    );
    under("symbol-dce", symbol, [op().discardable_if(|_| fails())]);
    under("", symbol, [op().callable(|_| boom())]);
    under(
        "",
        symbol,
        [op()
            .callable(|_| Ok(Signature::default()))
            .callable_region(|_| boom())],
    );
    let function = symbol.replace("}>", ", function_type = i1}>");
    under(
        "",
        &function,
        [Op::new("op")
            .region("body")
            .function_with(|_, _| boom(), |_, _| boom())],
    );
    under(
        "remove-dead-values",
        ON_FUNCTION,
        [Op::new("op")
            .region("body")
            .function_with(takes_a_flag, |_, _| boom())],
    );
}

#[test]
fn inliners() {
    let source = |body| {
        format!(
            r#"t.func private @g() {{ {body} "t.end"() : () -> () }}
               t.func @f() {{ "t.call"() <{{callee = @g}}> : () -> ()  "t.end"() : () -> () }}"#
        )
    };
    for (inliner, body) in [
        (Inliner::new().call_legal_if(|_, _, _| fails()), ""),
        (Inliner::new().region_legal_if(|_, _, _, _| fails()), ""),
        (Inliner::new().op_legal_if(|_, _, _| fails()), ""),
        (Inliner::new().returned_values(|_, _| boom()), ""),
        (
            Inliner::new().branch_to_continuation(|_, _, _| boom()),
            "cf.br ^next ^next:",
        ),
    ] {
        let ops = [
            Op::new("func")
                .region("body")
                .traits([Trait::IsolatedFromAbove])
                .function()
                .function_syntax(),
            Op::new("call")
                .attribute("callee", attributes::FLAT_SYMBOL_REF)
                .call(Call::new()),
            Op::new("end").traits([Trait::Terminator, Trait::ReturnLike]),
        ];
        assert_reaches_caller(dialect(ops).inliner(inliner), &source(body), |module| {
            module.run_pipeline("inline{default-pipeline=}")
        });
    }
}

#[test]
fn control_flow() {
    under(
        "",
        ON_JUMP,
        branching(Branch::new().successor_operands(|_, _| fails::<SuccessorOperands>())),
    );
    under(
        "",
        &ON_JUMP.replace("%y: i1", "%y: i8"),
        branching(Branch::new().compatible_if(|_, _, _| fails())),
    );
    under(
        "sccp",
        ON_JUMP,
        branching(Branch::new().taken_successor(|_, _| fails())),
    );

    let exit = RegionTerminator::new;
    under(
        "",
        ON_SCOPE,
        scope_ops(RegionBranch::new(|_, _| fails()), exit()),
    );
    under(
        "",
        ON_SCOPE,
        scope_ops(once().entry_operands(|_, _| fails()), exit()),
    );
    under(
        "",
        ON_SCOPE,
        scope_ops(once(), exit().successor_operands(|_, _| fails())),
    );
    under(
        "",
        &ON_SCOPE
            .replace("-> i1", "-> i8")
            .replace("%r : i1", "%r : i8"),
        scope_ops(once().compatible_if(|_, _, _| fails()), exit()),
    );
    under(
        "sccp",
        ON_SCOPE,
        scope_ops(once().entry_successors(|_, _| fails()), exit()),
    );
    under(
        "sccp",
        ON_SCOPE,
        scope_ops(once(), exit().successors(|_, _| fails())),
    );
    under(
        "control-flow-sink",
        ON_SCOPE,
        scope_ops(once().invocation_bounds(|_, _, _| fails()), exit()),
    );
    let [repeat, end] = scope_ops(once(), exit());
    under("", ON_SCOPE, [repeat.loop_like_with(|_, _| fails()), end]);
}

#[test]
fn mem2reg() {
    let allocation = || PromotableAllocation::new(slots);
    let access = || store().stored(|op, _, _| Ok(op.operand(1)));
    let user = PromotableUser::new;
    for (allocation, access, user) in [
        (PromotableAllocation::new(|_| boom()), access(), user()),
        (
            allocation().default_value(|_, _, _| boom()),
            access(),
            user(),
        ),
        (
            allocation().on_block_argument(|_, _, _, _| boom()),
            access(),
            user(),
        ),
        (allocation().on_complete(|_, _, _| boom()), access(), user()),
        (
            allocation(),
            PromotableAccess::new(|_, _| fails(), |_, _| true),
            user(),
        ),
        (
            allocation(),
            PromotableAccess::new(|_, _| Access::default(), |_, _| fails()),
            user(),
        ),
        (allocation(), store().stored(|_, _, _| boom()), user()),
        (allocation(), access().remove_uses(|_, _, _| boom()), user()),
        (allocation(), access(), user().removable_if(|_, _| fails())),
        (allocation(), access(), user().remove_uses(|_, _, _| boom())),
    ] {
        under("mem2reg", ON_SLOT, slot_ops(allocation, access, user));
    }
}

#[test]
fn sroa() {
    fn uses_element<'a>(op: OperationView<'a>, split: Destructuring<'a>) -> bool {
        split.use_element(Attribute::unit(op.context()));
        split.require_safe_use(op.result(0), op.result(0).r#type());
        true
    }

    let source = r#"func.func @f() {
                      %p = "t.var"() : () -> index
                      %q = "t.op"(%p) : (index) -> index
                      "t.touch"(%q) : (index) -> ()
                      return
                    }"#;
    let allocation = || DestructurableAllocation::new(slots, |_, _, _, builder| builder.index(0));
    let field = || {
        op().destructurable_accessor(uses_element, |op, split, rewriter| {
            let element = split
                .element_pointer(Attribute::unit(op.context()))
                .unwrap();
            rewriter
                .replace_all_uses(op.result(0), element)
                .map(|()| Deletion::Delete)
        })
    };
    let touch = || Op::new("touch").operand("pointer", ANY);
    let safe = || touch().safe_access_if(|_, _| true);
    for (allocation, field, touch) in [
        (
            DestructurableAllocation::new(|_| boom(), |_, _, _, _| boom()),
            field(),
            safe(),
        ),
        (
            DestructurableAllocation::new(slots, |_, _, _, _| boom()),
            field(),
            safe(),
        ),
        (allocation().on_complete(|_, _, _| boom()), field(), safe()),
        (
            allocation(),
            op().destructurable_accessor(|_, _| fails(), |_, _, _| boom()),
            safe(),
        ),
        (
            allocation(),
            op().destructurable_accessor(uses_element, |_, _, _| boom()),
            safe(),
        ),
        (
            allocation(),
            field(),
            touch().safe_access_if(|_, _| fails()),
        ),
    ] {
        under(
            "sroa",
            source,
            [
                Op::new("var")
                    .result("pointer", ANY)
                    .destructurable_allocation(allocation),
                field,
                touch,
            ],
        );
    }
}

#[test]
fn bufferization() {
    let sound =
        || Bufferizable::new(|op, bufferizer, _| Ok(vec![bufferizer.buffer(op.operand(0))?]));
    for bufferizable in [
        Bufferizable::new(|_, _, _| boom()),
        sound().describe_operand(|_, _, _| fails()),
        sound().describe_value(|_, _| fails()),
    ] {
        under(
            "one-shot-bufferize{bufferize-function-boundaries}",
            ON_TENSOR,
            [op().destination("input").bufferizable(bufferizable)],
        );
    }
    let twice = ON_TENSOR.replace("(%t) {tag} : (", "(%t, %t) : (tensor<?xf32>, ");
    under(
        "one-shot-bufferize{bufferize-function-boundaries}",
        &twice,
        [op()
            .operand("out", ANY)
            .destination("out")
            .bufferizable(sound().elementwise_if(|_| fails()))],
    );
    let asking = Bufferizable::new(|op, bufferizer, _| {
        Ok(bufferizer.buffer_type(op.result(0)).map(|_| vec![])?)
    });
    under(
        "one-shot-bufferize",
        ON_TENSOR,
        [op().bufferizable(asking.buffer_type(|_, _, _| boom()))],
    );
}

#[test]
fn aliases() {
    for op in [
        op().view_source_with(|_| fails()),
        op().aliases_with(|_, _| fails()),
        op().may_alias("output", "input")
            .terminal_buffer_if(|_, _| fails()),
    ] {
        under("buffer-deallocation-simplification", ON_BUFFER, [op]);
    }
}

#[test]
fn transforms_and_tiling() {
    let run =
        |payload, step, ops: Vec<Op>| under("transform-interpreter", &script(payload, step), ops);
    run(
        "",
        r#""t.step"() : () -> ()"#,
        vec![Op::new("step").transform(|_, _, _| boom())],
    );
    let patterns = r#"%f = transform.get_parent_op %op : (!transform.any_op) -> !transform.any_op
                      transform.apply_patterns to %f { "t.step"() : () -> () } : !transform.any_op"#;
    run(
        ON_INDEX,
        patterns,
        vec![op(), Op::new("step").pattern_descriptor(|_, _| fails())],
    );

    let sound = || Tiling::new(|_| 1, whole, clone);
    for tiling in [
        Tiling::new(|_| fails(), whole, clone),
        Tiling::new(|_| 1, |_, _| boom(), clone),
        Tiling::new(|_| 1, whole, |_, _, _| boom()),
        sound().reduction_if(|_, _| fails()),
        sound().result_tile(|_, _, _, _| boom()),
    ] {
        run(
            ON_TENSOR,
            TILE,
            vec![op().destination("input").tiling(tiling)],
        );
    }

    run(
        ON_CHAIN,
        FUSE,
        chain_ops(sound().iteration_tile(|_, _, _, _| boom())),
    );

    let on_buffer =
        r#"func.func @f(%m: memref<4xf32>) { "t.op"(%m) : (memref<4xf32>) -> ()  return }"#;
    let lower =
        "%l = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op";
    run(
        on_buffer,
        lower,
        vec![
            Op::new("op")
                .operand("input", ANY)
                .destination("input")
                .tiling(sound().scalar(|_, _, _| boom())),
        ],
    );
}

/// These belong to no op, so their errors have no place in the source.
#[test]
fn types_and_upgrades() {
    let reaches_caller = |run: &dyn Fn() -> Result<()>| {
        assert!(panic::catch_unwind(AssertUnwindSafe(run)).is_err_and(|panic| panic.is::<Boom>()))
    };
    let host = Host::with_dialect(
        &dialect([op()]).type_kind(Kind::new("mute").syntax(|_| Ok(()), |_| fails())),
    );
    let conversion = Conversion::new()
        .legal_if_types_are("t")
        .convert_type(|_, _| boom());
    reaches_caller(&|| host.parse(ON_INDEX).view_mut().apply_partial(&conversion));
    reaches_caller(&|| {
        assert!(!host.r#type("!t.mute").to_string().is_empty());
        host.context.take_failure()
    });

    let host = Host::with_dialect(&dialect([]).type_kind(word().data_layout_with(|_, _| fails())));
    reaches_caller(&|| {
        host.parse(ON_WORDS)
            .run_pipeline("func.func(promote-buffers-to-stack)")
    });
    reaches_caller(&|| {
        DataLayout::at(host.parse("").view())
            .query(host.r#type("!t.word"))
            .map(drop)
    });

    let record = DestructurableAllocation::new(
        |op| {
            Ok(vec![Allocated::new(
                op.result(0),
                op.context().parse_type("!t.record")?,
            )])
        },
        |_, _, _, builder| builder.index(0),
    );
    let host = Host::with_dialect(
        &dialect([op().destructurable_allocation(record)])
            .type_kind(Kind::new("record").destructurable(|_| boom())),
    );
    reaches_caller(&|| host.parse(ON_INDEX).run_pipeline("sroa"));

    let versioned = |version, upgrade| {
        Host::with_dialect(
            &dialect([op().attribute_with_default("tag", attributes::I64, "1")])
                .version(version, upgrade),
        )
    };
    let file = versioned(1, Upgrade::new())
        .parse(ON_INDEX)
        .as_operation()
        .write_bytecode();
    for upgrade in [
        Upgrade::new().attributes(|_, _| boom()),
        Upgrade::new().ir(|_, _| boom()),
    ] {
        let host = versioned(2, upgrade);
        reaches_caller(&|| host.context.parse_module(&file).map(drop));
    }
}

#[test]
fn interfaces_of_ones_own_and_the_dialects_hooks() {
    let declaring = |subject| InterfaceDefinition::new_trait(subject, "Own");
    let word = || Kind::new("word").implement_named("t.Own");
    let marked = || dialect([op().implement_named("t.Own")]);
    for dialect in [
        marked().interface(declaring(Subject::Op).op_verifier(|_| boom())),
        marked().interface(declaring(Subject::Op).region_verifier(|_| boom())),
        dialect([op()]).canonicalization("name", "t.op", |_, _| boom()),
        dialect([op().named_canonicalization("name", |_, _| boom())]),
    ] {
        assert_reaches_caller(dialect, ON_INDEX, |module| {
            module.run_pipeline("canonicalize")
        });
    }
    let t = || dialect([]);
    for (dialect, signature) in [
        (
            t().type_kind(word())
                .interface(declaring(Subject::Type).type_verifier(|_| boom())),
            "(!t.word)",
        ),
        (
            t().attribute_kind(word())
                .interface(declaring(Subject::Attribute).attribute_verifier(|_| boom())),
            "(tensor<i8, #t.word>)",
        ),
        (
            t().op_attribute_verifier(|_, _, _| boom()),
            "() attributes {t.a}",
        ),
        (
            t().argument_attribute_verifier(|_, _, _, _| boom()),
            "(i8 {t.a})",
        ),
        (
            t().result_attribute_verifier(|_, _, _, _| boom()),
            "() -> (i8 {t.a})",
        ),
    ] {
        assert_reaches_parser(dialect, &format!("func.func private @f{signature}"));
    }
}

#[test]
fn casts_choices_and_checks() {
    under("", ON_INDEX, [op().cast_if(|_, _| fails())]);
    under("", ON_INDEX, [op().select_like_with(|_| fails())]);
    under("", ON_INDEX, [op().shaped_dim_with(|_| boom())]);
    under(
        "",
        &slicing("t.op", "tensor<8xf32>"),
        [slice("op").offset_size_and_stride_with(1, |_| fails())],
    );
    under(
        "symbol-dce",
        r#""t.op"() <{sym_name = "a"}> : () -> ()"#,
        [Op::new("op").visibility_with(|_| fails())],
    );
    under(
        "generate-runtime-verification",
        ON_INDEX,
        [op().runtime_verifiable(|_, _, _| boom())],
    );
    assert_reaches_caller(
        dialect([op().vector_unroll_with(|_| fails())]),
        ON_INDEX,
        |module| find(module, "t.op").unroll_shape().map(drop),
    );
    assert_reaches_caller(
        converting_calls(Inliner::new().materialize_call_conversion(|_, _, _| boom())),
        ON_UNEQUAL_CALL,
        |module| module.run_pipeline("inline"),
    );
}

#[test]
fn subsets_ownership_and_memory_spaces() {
    for subset in [
        Subset::new().operands(|_| fails()),
        Subset::new().slice(|_| boom()),
        Subset::new().compare(|_, _| fails()),
        Subset::new().build_extraction(|_, _| boom()),
    ] {
        assert_reaches_caller(inserting(subset), ON_INSERTION, ask_subset);
    }
    for model in [
        BufferDeallocation::new().process(|_, _, _| boom()),
        BufferDeallocation::new().materialize_ownership(|_, _, _, _| boom()),
    ] {
        under(
            deallocation::PIPELINE,
            deallocation::RETURNED,
            [op().buffer_deallocation(model)],
        );
    }
    for (cast, consumer) in [
        (
            spaces::promotable().source_promotable_if(|_| fails()),
            spaces::rebuilding(),
        ),
        (
            spaces::promotable().valid_if(|_, _, _| fails()),
            spaces::rebuilding(),
        ),
        (
            spaces::promotable(),
            spaces::rebuilding().accepts_source_if(|_, _, _| fails()),
        ),
        (
            spaces::promotable(),
            spaces::rebuilding().rebuild(|_, _, _, _| boom()),
        ),
    ] {
        under(
            spaces::PIPELINE,
            spaces::SOURCE,
            spaces::ops(cast, consumer),
        );
    }
}

#[test]
fn stock_interfaces_of_kinds() {
    let shaped = || {
        ShapedType::new(|word| {
            Ok(TypeShape {
                element: Type::index(word.context()),
                sizes: None,
            })
        })
    };
    let pointer = || {
        PtrLike::new(|_| {
            Ok(Pointer {
                memory_space: None,
                element: None,
                has_metadata: false,
            })
        })
    };
    let asks: [(Kind, Ask); 5] = [
        (word().shaped_type(ShapedType::new(|_| boom())), |word| {
            word.shape().map(drop)
        }),
        (
            word().shaped_type(shaped().clone_with(|_, _| boom())),
            |word| word.with_element_type(word).map(drop),
        ),
        (word().ptr_like(PtrLike::new(|_| boom())), |word| {
            word.describe_pointer().map(drop)
        }),
        (
            word().ptr_like(pointer().clone_with(|_, _, _| boom())),
            |word| {
                word.with_memory_space(Some(TypeAttribute::new(word).into()))
                    .map(drop)
            },
        ),
        (word().tensor_like(TensorLike::new(|_| boom())), |word| {
            word.buffer_type().map(drop)
        }),
    ];
    for (kind, ask) in asks {
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| ask_word(kind, ask)));
        assert!(outcome.is_err_and(|panic| panic.is::<Boom>()));
    }

    let identity =
        || MemRefLayout::new(|word| word.context().parse_attribute("affine_map<(i) -> (i)>"));
    let attribute = || Kind::new("word");
    for (kind, container) in [
        (
            attribute().memref_layout(MemRefLayout::new(|_| boom())),
            "memref",
        ),
        (
            attribute().memref_layout(identity().verifier(|_, _| boom())),
            "memref",
        ),
        (attribute().tensor_encoding(|_, _, _| boom()), "tensor"),
    ] {
        let source = format!("func.func private @f({container}<4xi8, #t.word>)");
        assert_reaches_parser(dialect([]).attribute_kind(kind), &source);
    }
    let tensor = tensor_like::in_buffers().compatible_buffer_if(|_, _| fails());
    assert_reaches_parser(tensor_like::with_tensors(tensor), tensor_like::TO_MEMREF);
}

#[test]
fn fillings_of_holes() {
    let rule = "shop.weigh:rule:item:weight";
    let order = r#""shop.order"() <{count = 12}> : () -> ()"#;
    let crated = "%0 = shop.wrap %byte : i8 to !shop.crate<1>";
    for (filled, op) in [
        (
            shop().fill_type_predicate("predicate:IsSmall", |_| fails()),
            WRAP,
        ),
        (
            shop().fill_attribute_predicate("predicate:isCode($_self)", |_| fails()),
            WRAP,
        ),
        (
            shop().fill_directive("directive:Dozens", |_| boom(), |_| ()),
            "shop.order 1",
        ),
        (
            shop().fill_directive("directive:Dozens", |_| Ok(()), |_| fails()),
            order,
        ),
        (shop().fill_type_rule(rule, |_| boom()), WEIGH),
        (
            shop().fill_type_rule_with(rule, |sources| Ok(sources.all()), |_, _| fails()),
            WEIGH,
        ),
        (
            shop().fill_op("shop.order:verifier", |op| op.verifier(|_| boom())),
            order,
        ),
        (
            shop().fill_kind("!shop.crate:verifier", |kind| kind.verifier(|_| boom())),
            crated,
        ),
        (
            shop().fill_interface("shop.Audited:verifier", |audited| {
                audited.op_verifier(|_| boom())
            }),
            WRAP,
        ),
    ] {
        assert_reaches_caller(filled, &using(op), |_| Ok(()));
    }
}
