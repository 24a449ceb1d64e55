// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use super::*;

/// Divides, and traps
/// on zero.
///
/// It rounds:
///
/// - to zero,
///   always.
#[op("t.div", format = "$lhs `,` $rhs attr-dict")]
struct Div {
    #[operand(I32)]
    lhs: Value,
    #[operand(I32)]
    rhs: Value,
    #[result(I32)]
    quotient: Value,
}

#[op("t.middle")]
struct Middle {
    #[operand]
    head: Value,
    #[operand]
    rest: Vec<Value>,
    #[operand]
    tail: Value,
    #[result]
    extra: Option<Value>,
    #[result]
    last: Value,
}

#[op("t.segments")]
struct Segments {
    #[operand]
    mask: Option<Value>,
    #[operand]
    cases: Vec<Vec<Value>>,
    #[operand(name = "type")]
    r#type: Vec<Value>,
}

#[op("t.choose", traits(NoTerminator))]
struct Choose {
    #[region]
    unused: Region,
    #[region(blocks = 1)]
    usual: Region,
    #[region]
    others: Vec<Region>,
}

#[op("t.jump")]
struct Jump {
    #[successor]
    usual: Block,
    #[successor]
    others: Vec<Block>,
}

#[op("t.same", same_type(input, output), parents(Choose), function = duplicate)]
struct Same {
    #[operand]
    input: Value,
    #[result]
    output: Value,
}

macro_rules! bare {
    ($name:literal, $view:ident) => {
        #[op($name)]
        struct $view;
    };
}
bare!("t.nothing", Nothing);

fn host() -> Host {
    let div = Div::define()
        .no_memory_effect()
        .speculatable_if(|div| !div.rhs().may_equal(0))
        .folder(|div, constants| match constants.rhs().and_then(int_value) {
            Some(1) => Ok(Fold::value(div.lhs())),
            _ => Ok(Fold::Declined),
        });
    let dialect = dialect([])
        .op(div)
        .op(Middle::define())
        .op(Segments::define())
        .op(Choose::define())
        .op(Jump::define())
        .op(Same::define())
        .op(Nothing::define());
    Host::with_dialect(&dialect)
}

#[test]
fn a_declaration_is_the_definition_that_strings_give() {
    let by_hand = Op::new("div")
        .operand("lhs", I32)
        .operand("rhs", I32)
        .result("quotient", I32)
        .format("$lhs `,` $rhs attr-dict")
        .documentation(
            "Divides, and traps on zero.",
            "It rounds:\n\n- to zero,\n  always.",
        );
    let describe = |op| Dialect::new("t").op(op).describe().unwrap().to_json();
    assert_eq!(describe(Div::define().untyped()), describe(by_hand));
}

#[test]
fn callbacks_are_given_the_view() {
    let host = host();
    let source = "func.func @f(%x: i32) -> i32 {
        %one = arith.constant 1 : i32
        %y = t.div %x, %one
        %z = t.div %one, %y
        return %z : i32
    }";
    assert_has(
        &host.optimize(source, "canonicalize"),
        "%0 = t.div %c1_i32, %arg0\n    return %0",
    );
}

#[test]
fn a_cast_finds_only_its_op() {
    let host = host();
    let module = build_in(&host, "%a: i32, %b: i32", |b, x| {
        let built = div(b, x[0], x[1])?;
        assert_eq!((built.lhs(), built.rhs()), (x[0], x[1]));
        assert_eq!(ValueView::from(built), built.quotient());
        assert!(built.into_iter().eq([built.quotient()]));
        div(b, built, x[0])?;
        nothing(b).map(drop)
    });
    assert_has(&text(&module), "%1 = t.div %0, %arg0");
    let view = first::<Div>(&module);
    assert_eq!(view.cast::<Div>(), Some(view));
    assert_eq!(view.cast::<Nothing>(), None);
    assert_eq!(view.operand(Div::RHS), view.rhs());
    assert_eq!(view.to_string(), find(&module, Div::NAME).to_string());
}

#[test]
fn parts_are_found_around_one_that_varies() {
    let host = host();
    build_in(&host, "%a: i8, %b: i16, %c: i32, %d: i64", |b, x| {
        let (small, large) = (x[0].r#type(), x[3].r#type());
        for count in 0..3 {
            let rest = &x[1..][..count];
            let op = middle(b, large, x[0], rest.iter().copied(), x[3])?;
            assert_eq!((op.head(), op.tail()), (x[0], x[3]));
            assert_eq!(op.rest().collect::<Vec<_>>(), rest);
            assert_eq!((op.extra(), op.last()), (None, op.result(0)));
        }
        let op = Middle::builder(b, large, x[0], [], x[1])
            .extra(small)
            .build()?;
        assert_eq!((op.extra(), op.last()), (Some(op.result(0)), op.result(1)));
        assert_eq!(op.last().r#type(), large);
        Ok(())
    });
}

#[test]
fn sizes_of_segments_and_groups_are_filled_in() {
    let host = host();
    let module = build_in(&host, "%a: i8, %b: i16, %c: i32, %d: i64", |b, x| {
        let groups = [vec![x[1], x[2]], vec![], vec![x[0]]];
        let op = Segments::builder(b, [x[3]])
            .cases(groups.clone())
            .mask(x[0])
            .build()?;
        assert_eq!(op.mask(), Some(x[0]));
        assert!(op.cases().into_iter().map(Vec::from_iter).eq(groups));
        assert!(op.r#type().eq([x[3]]));

        let view = div(b, x[2], x[2])?;
        assert_eq!(
            Segments::builder(b, []).mask(view).build()?.mask(),
            Some(view.quotient())
        );

        let empty = Segments::builder(b, []).mask(None).build()?;
        assert_eq!((empty.mask(), empty.cases().len()), (None, 0));
        Ok(())
    });
    assert_has(
        &text(&module),
        "<{cases_sizes = array<i32: 2, 0, 1>, operandSegmentSizes = array<i32: 1, 3, 1>}>",
    );
}

#[test]
fn the_later_of_two_operands_or_results_counts() {
    let host = host();
    build_in(&host, "%a: i8, %b: i16", |b, x| {
        let start = || Segments::builder(b, []).mask(x[0]).cases([[x[0]], [x[0]]]);
        let op = start().mask(x[1]).cases([[x[1]]]).build()?;
        assert_eq!(op.mask(), Some(x[1]));
        assert!(op.cases().into_iter().map(Vec::from_iter).eq([[x[1]]]));
        assert_eq!(start().mask(None).build()?.mask(), None);

        let (small, large) = (x[0].r#type(), x[1].r#type());
        let start = || Middle::builder(b, small, x[0], [], x[1]).extra(small);
        let extra = start().extra(large).build()?.extra();
        assert_eq!(extra.map(ValueView::r#type), Some(large));
        assert_eq!(start().extra(None).build()?.extra(), None);
        Ok(())
    });
}

#[test]
fn regions_are_given_in_any_order() {
    let host = host();
    build_in(&host, "%a: i8", |b, x| {
        let op = Choose::builder(b, [], |b, _| duplicate(b, x[0]).map(drop))
            .others([x[0].r#type()], |_, _| Ok(()))
            .others([], |b, _| nothing(b).map(drop))
            .build()?;
        let contents = |region: RegionView| {
            let blocks = region.blocks();
            Vec::from_iter(
                blocks.map(|block| (block.arguments().len(), block.operations().count())),
            )
        };
        assert_eq!(contents(op.unused()), []);
        assert_eq!(contents(op.usual()), [(0, 1)]);
        assert_eq!(
            op.others().map(contents).collect::<Vec<_>>(),
            [[(1, 0)], [(0, 1)]]
        );

        let op = Choose::builder(b, [], |_, _| Ok(()))
            .unused([x[0].r#type()], |_, _| Ok(()))
            .build()?;
        assert_eq!(
            (contents(op.unused()), contents(op.usual())),
            (vec![(1, 0)], vec![(0, 0)])
        );
        Ok(())
    });
}

#[test]
fn successors_are_read() {
    let host = host();
    let module =
        host.parse(r#"func.func @f() { "t.jump"()[^a, ^b, ^a] : () -> () ^a: return ^b: return }"#);
    let jump = first::<Jump>(&module);
    assert_eq!(jump.usual(), jump.successor(0));
    assert!(jump.others().eq([jump.successor(1), jump.successor(0)]));
}

#[test]
fn options_become_checks() {
    let host = host();
    let outside = r#"func.func @f(%x: i8) { "t.same"(%x) : (i8) -> i8 return }"#;
    assert_has(&host.reject(outside), "expects parent op 't.choose'");
    let unequal = r#"func.func @f(%x: i8) { "t.choose"() ({}, { "t.same"(%x) : (i8) -> i1 }) : () -> () return }"#;
    assert_has(
        &host.reject(unequal),
        "all of {input, output} have same type",
    );
}

#[test]
fn a_conversion_is_given_the_adaptor() {
    let host = host();
    let mut module = host.parse(
        r#"func.func @f(%a: i8, %b: i16, %c: i32) -> i16 {
            %0 = "t.middle"(%a, %c, %b, %a) : (i8, i32, i16, i8) -> i16
            return %0 : i16
        }"#,
    );
    let conversion = Conversion::new()
        .illegal("t")
        .lower::<Middle>(|op, operands, b| {
            assert_eq!(
                (operands.head(), operands.rest().len()),
                (operands.tail(), 2)
            );
            b.replace(*op, operands.rest().next_back())
        });
    host.expect(module.view_mut().apply_partial(&conversion));
    assert_has(&text(&module), "return %arg1 : i16");
}

#[test]
fn an_op_whose_counts_are_wrong_is_not_misread() {
    let host = host();
    let module = host.parse("func.func @f(%a: i32) { return }");
    let end = find(&module, "func.return");
    let point = module.before(end).unwrap();
    let a = end.block().unwrap().arguments().next().unwrap();
    let broken = |name| {
        point
            .builder()
            .op(name)
            .operands([a])
            .results([a.r#type()])
            .build()
            .unwrap()
    };
    let div = broken(Div::NAME).cast::<Div>().unwrap();
    assert_has(
        &panic_of(|| div.rhs()),
        "the operands of this 't.div' do not fit",
    );
    let middle = broken(Middle::NAME).cast::<Middle>().unwrap();
    assert_has(
        &panic_of(|| middle.tail()),
        "the operands of this 't.middle' do not fit",
    );
}

#[test]
fn the_other_options_are_the_calls_that_they_stand_for() {
    #[op("t.rest", traits(SameVariadicResultSize))]
    struct Rest {
        #[operand(I32, sizes = "counts")]
        groups: Vec<Vec<Value>>,
        #[result]
        low: Vec<Value>,
        #[result]
        high: Vec<Value>,
        #[region(blocks = ..=1, graph)]
        body: Region,
    }
    let by_hand = Op::new("rest")
        .variadic_of_variadic_operand("groups", I32, "counts")
        .attribute("counts", attributes::DENSE_I32_ARRAY)
        .variadic_result("low", ANY)
        .variadic_result("high", ANY)
        .region("body")
        .block_count("body", ..=1)
        .graph_region("body")
        .traits([Trait::SameVariadicResultSize]);
    let describe = |op| Dialect::new("t").op(op).describe().unwrap().to_json();
    assert_eq!(describe(Rest::define().untyped()), describe(by_hand));
}

#[test]
fn inference_and_folding_read_variadic_operands() {
    #[op("t.pick", results = inferred)]
    struct Pick {
        #[operand]
        fallback: Option<Value>,
        #[operand]
        choices: Vec<Value>,
        #[attribute]
        position: usize,
        #[result]
        choice: Value,
    }
    #[op("t.zero", results = given)]
    struct Zero {
        #[result(I32)]
        zero: Value,
    }
    #[op("t.sink")]
    struct Sink {
        #[operand]
        values: Vec<Value>,
    }
    let definition = Pick::define()
        .no_memory_effect()
        .infer_result_types(|pick| {
            Ok(Vec::from_iter(
                pick.choices().nth(pick.position()).map(ValueView::r#type),
            ))
        })
        .folder(|pick, constants| {
            let chosen = constants.choices().nth(pick.position()).flatten();
            Ok(chosen
                .or(constants.fallback())
                .map_or(Fold::Declined, Fold::constant))
        });
    let host = Host::with_dialect(
        &dialect([])
            .op(definition)
            .op(Zero::define())
            .op(Sink::define())
            .stock_constants(),
    );
    let mut module = build_in(&host, "%a: i8, %b: i32", |b, x| {
        let seven = b.constant(b.context().parse_attribute("7 : i32")?)?;
        let known = pick(b, [x[0], seven], 1)?;
        let fallen = Pick::builder(b, [x[0], x[1]], 1).fallback(seven).build()?;
        let unknown = pick(b, [seven, x[0]], 1)?;
        zero(b, x[1].r#type())?;
        sink(b, [known, fallen, unknown].map(ValueView::from)).map(drop)
    });
    host.expect(module.run_pipeline("canonicalize"));
    let folded = first::<Sink>(&module).values().map(ValueView::constant_int);
    assert!(folded.eq([Some(7), Some(7), None]));
}
