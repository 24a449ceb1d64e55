// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use generated_dialects::{definitions, hostile, shop};
use mlir_graft::{
    ContextExt, Dialect, Enum, ModuleExt, OperationView, Result,
    dialects::arith::FastMathFlags,
    melior::{Context, dialect::DialectRegistry, utility::register_all_dialects},
};
use mlir_graft_codegen::Generator;

fn context_with(dialect: &Dialect) -> Result<Context> {
    let registry = DialectRegistry::new();
    register_all_dialects(&registry);
    let context = Context::new_with_registry(&registry, false);
    dialect.load(&context).map(|()| context)
}

#[test]
fn a_dialect_from_tablegen_is_built_and_read() -> Result<()> {
    let context = context_with(&definitions::shop()?)?;
    let module =
        context.parse_module("func.func @f(%c: !shop.crate<f32, 2, 3>, %v: i32) { return }")?;
    let end = module.view().walk().last().unwrap();
    let x: Vec<_> = end.block().unwrap().arguments().collect();
    let point = module.before(end)?;

    let label = shop::LabelAttr::get(&context, "glass", None)?;
    let ship = shop::Ship::builder(point.builder(), x[0], label, [])
        .insured_value(x[1])
        .return_speed(shop::Speed::NextDay)
        .fastmath(FastMathFlags::NNAN)
        .route(&[4, 2])
        .fragile(true)
        .build()?;
    module.verify()?;
    let expected = "<{fastmath = #arith.fastmath<nnan>, fragile, label = #shop.label<\"glass\">, \
                    operandSegmentSizes = array<i32: 1, 1, 0>, returnSpeed = #shop<return next_day>, \
                    route = [4, 2], speed = #shop<outbound slow>}>";
    assert!(ship.to_string().contains(expected), "{ship}");

    assert_eq!((ship.label().text(), ship.label().copies()), ("glass", 1));
    assert_eq!(
        (ship.speed(), ship.return_speed()),
        (shop::Speed::Slow, Some(shop::Speed::NextDay))
    );
    assert_eq!(
        (ship.fastmath(), ship.route()),
        (Some(FastMathFlags::NNAN), Some(vec![4, 2]))
    );
    let parcel = shop::CrateType::try_from(ship.sent().r#type())?;
    assert_eq!(
        parcel,
        shop::CrateType::get(&context, parcel.content(), &[2, 3])?
    );
    assert_eq!(parcel.sizes(), [2, 3]);
    Ok(())
}

#[test]
fn a_unit_property_is_a_bool() -> Result<()> {
    let context = context_with(&definitions::shop()?)?;
    for (property, expected) in [("", false), (", urgent", true), (", urgent = false", false)] {
        let module = context.parse_module(format!(
            r#"func.func @f(%c: !shop.crate<f32, 2>) {{
                 "shop.ship"(%c) <{{label = #shop.label<"a">, operandSegmentSizes = array<i32: 1, 0, 0> {property}}}>
                   : (!shop.crate<f32, 2>) -> !shop.crate<f32, 2>
                 return
               }}"#
        ))?;
        let ship = module
            .view()
            .walk()
            .find_map(OperationView::cast::<shop::Ship>)
            .unwrap();
        assert_eq!(ship.urgent(), expected);

        let point = module.before(*ship)?;
        let copy = shop::Ship::builder(point.builder(), ship.parcel(), ship.label(), []);
        assert_eq!(copy.urgent(expected).build()?.urgent(), expected);
    }
    Ok(())
}

#[test]
fn names_that_clash_have_the_documented_spelling() -> Result<()> {
    use hostile::{
        _2d, AB, AB_2, Match, Match_2, MatchBuilder, MatchBuilder_2, Option, Self_, SelfType, Type,
        self_,
    };
    let views = [
        Match::NAME,
        MatchBuilder::NAME,
        Match_2::NAME,
        Self_::NAME,
        AB::NAME,
        AB_2::NAME,
        _2d::NAME,
    ];
    let names = [
        "match",
        "match_builder",
        "Match",
        "self",
        "a.b",
        "a_b",
        "2d",
    ];
    assert_eq!(views, names.map(|name| format!("hostile.{name}")));
    let cases = [
        Option::Empty,
        Option::Self_,
        Option::_1st,
        Option::AB,
        Option::AB_2,
        Option::Unnamed,
        Option::None,
    ];
    assert_eq!(cases.map(|case| case.to_value()), [0, 1, 2, 3, 4, 5, 6]);
    assert_eq!(Match::NAME_, "NAME");

    let context = context_with(&definitions::hostile())?;
    let module = context.parse_module("func.func @f(%a: i1, %b: i1, %c: i1, %d: i1, %e: i1, %f: i1, %g: i1, %h: i1, %i: i1) { return }")?;
    let end = module.view().walk().last().unwrap();
    let x: Vec<_> = end.block().unwrap().arguments().collect();
    let point = module.before(end)?;
    let builder: MatchBuilder_2 = Match::builder(
        point.builder(),
        x[0],
        x[1],
        x[2],
        x[3],
        x[4],
        x[5],
        x[6],
        x[7],
        x[8],
    );
    let op = builder
        .compile_error(Option::Unnamed)
        ._2d(Type::SELF)
        .build()?;
    let operands = [
        op.r#type(),
        op.self_(),
        op.build_(),
        op.builder_(),
        op.foo_bar(),
        op.foo_bar_2(),
        op.name(),
        op.unnamed(),
        op.inner(),
    ];
    assert_eq!(operands, *x);
    assert_eq!(
        (op.compile_error(), op._2d()),
        (Some(Option::Unnamed), Some(Type::SELF))
    );
    assert_eq!(
        OperationView::from(self_(point.builder())?).name(),
        "hostile.self"
    );
    assert_eq!(SelfType::get(&context, "c", true)?.context_(), "c");
    Ok(())
}

#[test]
fn what_is_no_description_is_refused() {
    let refusal = |json: &str| {
        Generator::new(json)
            .and_then(|each| each.generate())
            .unwrap_err()
            .to_string()
    };
    let with = |members| refusal(&format!(r#"{{"format": "mlir-graft-dialect", {members}}}"#));
    assert!(refusal("def X;").starts_with("the description is not JSON"));
    assert!(refusal("[]").starts_with("the JSON is no description of a dialect"));
    assert!(with(r#""formatVersion": 2"#).ends_with("upgrade mlir-graft-codegen"));
    assert_eq!(
        with(r#""formatVersion": 1, "enums": [{"name": "E", "width": 65}]"#),
        "the enum 'E' has no width from 1 to 64"
    );
    assert_eq!(
        with(
            r#""formatVersion": 1, "ops": [{"name": "t.op", "results": [{"name": "r", "arity": "some"}]}]"#
        ),
        "the part 'r' of 't.op' has the unknown arity 'some'"
    );
}

#[test]
fn an_import_needs_a_path() {
    let empty =
        || Generator::new(r#"{"format": "mlir-graft-dialect", "formatVersion": 1}"#).unwrap();
    let error = empty().import("a; fn main() {}", &empty()).unwrap_err();
    assert_eq!(error.to_string(), "`a; fn main() {}` is no path");
}
