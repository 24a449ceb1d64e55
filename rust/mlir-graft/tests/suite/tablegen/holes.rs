// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Each sort of hole, open and filled.

use super::*;
use mlir_graft::reflection::{HoleSort, Syntax};
use std::sync::Arc;

trait Priced: Send + Sync {
    fn price(&self) -> i64;
}
interface!(Priced: "shop.Priced" for ops);

impl Priced for i64 {
    fn price(&self) -> i64 {
        *self
    }
}

fn open_holes(dialect: &Dialect) -> Vec<String> {
    let holes = dialect.describe().unwrap().dialect().holes.clone();
    let open = holes.into_iter().filter(|hole| !hole.is_filled);
    open.map(|hole| hole.name).collect()
}

/// Checks that `filled` has closed `hole`, and so rejects an op that is valid while it is open.
#[track_caller]
fn assert_now_rejects(hole: &str, filled: Dialect, op: &str, message: &str) -> Host {
    assert!(open_holes(&shop()).iter().any(|open| open == hole));
    assert!(open_holes(&filled).iter().all(|open| open != hole));
    Host::with_dialect(&shop()).parse(&using(op));
    let host = Host::with_dialect(&filled);
    assert_has(&host.reject(&using(op)), message);
    host
}

fn in_floats(sources: TypeSources) -> Result<Vec<Type>> {
    Ok(vec![Type::float32(sources.context())])
}

#[test]
fn holes_are_listed_as_data_and_as_text() -> Result<()> {
    let description = shop().close_hole("shop.wrap:folder").describe()?;
    let shop = description.dialect();
    let hole = |name| shop.holes.iter().find(|hole| hole.name == name).unwrap();
    for (name, sort, owner, part) in [
        (
            "predicate:IsSmall",
            HoleSort::Predicate,
            "shop.wrap",
            "item",
        ),
        ("directive:Dozens", HoleSort::Directive, "shop.order", ""),
        (
            "shop.weigh:rule:item:weight",
            HoleSort::TypeRule,
            "shop.weigh",
            "",
        ),
        (
            "shop.order:default:days",
            HoleSort::Default,
            "shop.order",
            "",
        ),
        ("shop.wrap:Priced", HoleSort::Op, "shop.wrap", ""),
        ("!shop.crate:verifier", HoleSort::Kind, "!shop.crate", ""),
        (
            "shop.Audited:verifier",
            HoleSort::Interface,
            "shop.Audited",
            "",
        ),
        ("shop:materializer", HoleSort::Dialect, "shop", ""),
    ] {
        let (hole, place) = (hole(name), &hole(name).uses[0]);
        assert_eq!((hole.sort, hole.is_filled), (sort, false), "{name}");
        assert_eq!((&*place.owner, &*place.part), (owner, part), "{name}");
    }
    assert_has(&hole("predicate:IsSmall").reason, "isSmall");
    assert!(hole("shop.wrap:folder").is_filled);

    let weigh = shop.ops.iter().find(|op| op.name == "shop.weigh").unwrap();
    assert_eq!(weigh.checks, ["the item is used once"]);
    let label = shop.types.iter().find(|kind| kind.name == "shop.label");
    assert_eq!(label.unwrap().syntax, Syntax::Verbatim);

    let report = description.to_hole_report();
    assert_has(&report, "15 of 16 holes are open");
    assert_has(&report, "shop.wrap\n  predicate:IsSmall");
    assert_lacks(&report, "shop.wrap:folder");
    Ok(())
}

#[test]
fn predicates() {
    let hole = "predicate:IsSmall";
    let small = shop().fill_type_predicate(hole, |r#type| r#type.to_string() == "i8");
    let op = "%0 = shop.wrap %word : i64 to i8";
    assert_now_rejects(hole, small, op, "a small type").parse(&using(WRAP));

    let code = shop().fill_attribute_predicate("predicate: isCode( $_self )", |code| {
        int_value(code).is_none()
    });
    let op = "%0 = shop.wrap %byte {code = 1} : i8 to i8";
    assert_now_rejects("predicate:isCode($_self)", code, op, "a code").parse(&using(WRAP));
}

#[test]
fn verifiers() {
    fn no<'a>() -> Verdict<'a> {
        Err(Rejection::new("says no"))
    }
    let hole = "shop.order:verifier";
    let filled = shop().fill_op(hole, |op| op.verifier(|_| no()));
    assert_now_rejects(
        hole,
        filled,
        r#""shop.order"() <{count = 1}> : () -> ()"#,
        "says no",
    );

    let hole = "shop.weigh:check:the item is used once";
    let filled = shop().fill_op(hole, |op| op.verifier(|_| no()));
    assert_now_rejects(hole, filled, WEIGH, "says no");

    let hole = "!shop.crate:verifier";
    let filled = shop().fill_kind(hole, |kind| kind.verifier(|_| no()));
    let op = "%0 = shop.wrap %byte : i8 to !shop.crate<1>";
    assert_now_rejects(hole, filled, op, "says no");

    let hole = "shop.Audited:verifier";
    let filled = shop().fill_interface(hole, |audited| audited.op_verifier(|_| no()));
    assert_now_rejects(hole, filled, WRAP, "says no");

    let audited = InterfaceDefinition::new_trait(Subject::Op, "shop.Audited");
    let amended = shop().amend_interface(audited.op_verifier(|_| no()));
    assert_now_rejects(hole, amended, WRAP, "says no");
}

#[test]
fn a_directive_gives_an_op_its_format() {
    let filled = shop().fill_directive(
        "directive:Dozens",
        |parser| {
            let count =
                numbers::integer(parser.context().parse_type("i64")?, parser.integer()? * 12)?;
            parser.argument(0).set_attribute(count);
            parser.token("dozen")
        },
        |printer| {
            let count = printer.argument(0).attribute().and_then(int_value);
            printer.integer(count.unwrap() / 12).text(" dozen");
        },
    );
    let source = "shop.order 2 dozen";
    Host::with_dialect(&shop()).reject(source);
    let host = Host::with_dialect(&filled);
    host.assert_round_trip(source);
    assert_eq!(
        find(&host.parse(source), "shop.order").int_attribute("count"),
        Some(24)
    );
}

#[test]
fn a_kind_is_verbatim_until_it_has_a_syntax() -> Result<()> {
    let open = Host::with_dialect(&shop());
    assert_ne!(
        open.r#type("!shop.label<no 7>"),
        open.r#type("!shop.label<no 07>")
    );

    let filled = shop().fill_kind("!shop.label:syntax", |kind| {
        kind.format("`<` `no` $number `>`")
    });
    let host = Host::with_dialect(&filled);
    let label = host.r#type("!shop.label<no 07>");
    assert_eq!(label, host.r#type("!shop.label<no 7>"));
    assert_eq!(label.parameters().unwrap().read::<i64>("number")?, 7);
    Ok(())
}

#[test]
fn a_type_rule_verifies_and_infers() {
    let hole = "shop.weigh:rule:item:weight";
    let double = r#"%0 = "shop.weigh"(%byte) : (i8) -> f64"#;
    let filled = shop().fill_type_rule(hole, in_floats);
    let host = assert_now_rejects(hole, filled, double, "it has the item's scale");
    let module = host.parse(&using("%0 = shop.weigh %byte : i8"));
    assert_eq!(
        find(&module, "shop.weigh").result("weight").r#type(),
        host.r#type("f32")
    );

    let lenient = shop().fill_type_rule_with(hole, in_floats, |_, actual| {
        actual.to_string().starts_with('f')
    });
    let integer = r#"%0 = "shop.weigh"(%byte) : (i8) -> i8"#;
    assert_now_rejects(hole, lenient, integer, "it has the item's scale").parse(&using(double));
}

#[test]
fn a_default() {
    let days = |dialect| {
        let host = Host::with_dialect(&dialect);
        let module = host.parse(r#""shop.order"() <{count = 1}> : () -> ()"#);
        find(&module, "shop.order").int_attribute("days")
    };
    assert_eq!(days(shop()), None);
    assert_eq!(
        days(shop().fill_default("shop.order:default:days", "3 : i64")),
        Some(3)
    );
}

#[test]
fn an_interface_of_the_dialect_is_a_rust_trait() -> Result<()> {
    let price = |dialect| {
        let host = Host::with_dialect(&dialect);
        let module = host.parse(&using(WRAP));
        let priced = find(&module, "shop.wrap").interface::<dyn Priced>()?;
        Ok::<_, Error>(priced.map(Priced::price))
    };
    assert_eq!(price(shop())?, None);
    let filled = shop().fill_op("shop.wrap:Priced", |op| op.implement::<dyn Priced>(5_i64));
    assert_eq!(price(filled)?, Some(5));
    Ok(())
}

#[test]
fn a_folder_and_a_materializer() -> Result<()> {
    let filled = shop()
        .fill_op("shop.wrap:folder", |op| {
            op.folder(|op, _| Ok(Fold::constant(numbers::integer(op.result(0).r#type(), 9)?)))
        })
        .stock_constants();
    assert!(filled.describe()?.dialect().has_materializer);
    assert!(!shop().describe()?.dialect().has_materializer);

    let source = format!("func.func @f(%byte: i8) -> i8 {{ {WRAP} return %0 : i8 }}");
    let folded = |dialect| Host::with_dialect(&dialect).optimize(&source, "canonicalize");
    assert_has(&folded(shop()), "shop.wrap");
    assert_has(&folded(filled), "arith.constant 9 : i8");
    Ok(())
}

#[test]
fn closing_the_attributes_makes_an_unknown_one_an_error() {
    let op = "%0 = shop.wrap %byte {code = #shop.other<1>} : i8 to i8";
    let hole = "shop:attributes";
    assert_now_rejects(hole, shop().close_hole(hole), op, "other");
}

#[test]
fn a_strict_import_names_what_is_open() -> Result<()> {
    let all_but = |left: &str| {
        let holes = open_holes(&shop());
        let closed = holes.iter().filter(|hole| *hole != left);
        closed.fold(shop().refuse_open_holes(), |shop, hole| {
            shop.close_hole(hole)
        })
    };
    let outcome = all_but("shop.wrap:folder").register(&stock_registry());
    let message = refusal(outcome, ErrorKind::InvalidDefinition);
    assert_has(&message, "1 of its holes are open: 'shop.wrap:folder'");

    // An op that is given something else than its hole asks for leaves it open.
    let beside =
        all_but("shop.wrap:folder").fill_op("shop.wrap:folder", |op| op.verifier(|_| Ok(())));
    refusal(beside.verify(), ErrorKind::InvalidDefinition);
    all_but("").verify()
}

#[test]
fn a_wrong_hole_is_a_mistake() {
    let mistake = |dialect: Dialect, kind| refusal(dialect.verify(), kind);
    let misspelt = shop().fill_op("shop.wrap:foldr", |op| op);
    assert_has(
        &mistake(misspelt, ErrorKind::NotFound),
        "the nearest are 'shop.wrap:folder'",
    );

    let other_sort = shop().fill_default("directive:Dozens", "1");
    assert_has(
        &mistake(other_sort, ErrorKind::InvalidDefinition),
        "is filled with a directive, not with a default",
    );

    let fill = |shop: Dialect| shop.fill_type_predicate("predicate:IsSmall", |_| true);
    assert_has(
        &mistake(fill(fill(shop())), ErrorKind::AlreadyExists),
        "filled already",
    );
    assert_has(
        &mistake(fill(Dialect::new("t")), ErrorKind::NotFound),
        "not from TableGen",
    );

    let absent = shop().amend_interface(InterfaceDefinition::new(Subject::Op, "Absent"));
    assert_has(&mistake(absent, ErrorKind::NotFound), "Absent");
}

#[test]
fn a_predicate_for_the_wrong_subject_fails_when_it_is_asked() {
    let host = Host::with_dialect(&shop().fill_attribute_predicate("predicate:IsSmall", |_| true));
    assert!(host.context.parse_module(using(WRAP)).is_err());
    assert_has(
        &host.diagnostics(),
        "is about types, but was filled for attributes",
    );
}

#[test]
fn what_a_filling_captures_is_dropped_even_if_it_is_refused() {
    let token = Arc::new(());
    let hold = || {
        let held = token.clone();
        move || Arc::strong_count(&held) > 0
    };
    for prefix in ["", "absent "] {
        let hole = |name| format!("{prefix}{name}");
        let [a, b, c, d, e, f, g] = [(); 7].map(|()| hold());
        let verdict = |holds: bool| holds.then_some(()).ok_or_else(|| Rejection::new("gone"));
        let filled = shop()
            .fill_type_predicate(&hole("predicate:IsSmall"), move |_| a())
            .fill_attribute_predicate(&hole("predicate:isCode($_self)"), move |_| b())
            .fill_directive(&hole("directive:Dozens"), |_| Ok(()), move |_| assert!(c()))
            .fill_type_rule_with(
                &hole("shop.weigh:rule:item:weight"),
                in_floats,
                move |_, _| d(),
            )
            .fill_op(&hole("shop.order:verifier"), |op| {
                op.verifier(move |_| verdict(e()))
            })
            .fill_kind(&hole("!shop.crate:verifier"), |kind| {
                kind.verifier(move |_| verdict(f()))
            })
            .fill_interface(&hole("shop.Audited:verifier"), |audited| {
                audited.op_verifier(move |_| verdict(g()))
            });
        let host = Host::new();
        let is_loaded = filled.load(&host.context).is_ok();
        drop(filled);
        assert_eq!(is_loaded, prefix.is_empty());
        assert_eq!(Arc::strong_count(&token), if is_loaded { 8 } else { 1 });
        drop(host);
        assert_eq!(Arc::strong_count(&token), 1);
    }
}
