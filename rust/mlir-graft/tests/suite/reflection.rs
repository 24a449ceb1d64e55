// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{
    support::*,
    user_interfaces::{Costed, Fixed},
};
use mlir_graft::reflection::*;

#[derive(Debug, PartialEq)]
enum Level {
    Low = 1,
    High = 200,
}
enumeration!(Level: of(8).name("Level").documentation("How far", "Up to *high*.") { Low => "low", High => "high" });

fn documented() -> Dialect {
    let scan = Op::new("scan")
        .documentation("Scans a matrix", "Row by row.")
        .operand(
            "matrix",
            types::memref_of(I32.or(types::F32)).with_rank(2..),
        )
        .variadic_operand("seeds", ANY)
        .result("total", I32)
        .result("count", I32)
        .attribute("level", Level::constraint())
        .optional_attribute_with_default("step", attributes::I64, "1 : i64")
        .region("body")
        .block_count("body", 1..=2)
        .has_parent("func.func")
        .traits([Trait::IsolatedFromAbove])
        .all_types_match(["total", "count"])
        .effect(EffectKind::Read, "matrix")
        .verifier(|_| Ok(()))
        .named_canonicalization_with_benefit("idle", 3, |_, _| Ok(()))
        .implement::<dyn Costed>(Fixed(1));
    let jump = Op::new("jump")
        .successor("next")
        .traits([Trait::Terminator])
        .format("$next attr-dict");
    let costed = InterfaceDefinition::of::<dyn Costed>()
        .documentation("Takes time", "In cycles.")
        .base(Interface::named("t.Scheduled"));
    dialect([scan, jump])
        .documentation("For tests", "Nothing more.")
        .version(3, Upgrade::new())
        .type_kind(
            Kind::new("box")
                .documentation("Holds one", "")
                .type_parameter("item", ANY),
        )
        .enum_attribute(Kind::new("level"), Level::enumeration())
        .interface(costed)
        .interface(InterfaceDefinition::new_trait(Subject::Op, "Scheduled"))
        .interface(InterfaceDefinition::new(Subject::Type, "Sized").method("getSize"))
        .canonicalization("everywhere", ANY_OP, |_, _| Ok(()))
}

#[test]
fn ops_are_listed_with_all_their_parts() -> Result<()> {
    let description = documented().describe()?;
    let [scan, jump] = &description.dialect().ops[..] else {
        panic!("{description:?}")
    };
    assert_eq!(
        [&scan.name, &scan.summary, &scan.description],
        ["t.scan", "Scans a matrix", "Row by row."]
    );
    assert_eq!(
        (&*scan.operands[1].name, scan.operands[1].arity),
        ("seeds", Arity::Variadic)
    );
    assert_eq!(scan.results[0].constraint.text.as_deref(), Some("i32"));
    let step = &scan.attributes[1];
    assert_eq!(
        (step.is_optional, step.default.as_deref()),
        (true, Some("1 : i64"))
    );
    assert_eq!(
        (scan.regions[0].min_blocks, scan.regions[0].max_blocks),
        (1, Some(2))
    );
    assert_eq!(scan.parents, ["func.func"]);
    assert_eq!(scan.traits[0], "IsolatedFromAbove");
    assert!(scan.implements.contains(&"t.Costed".into()));
    assert!(scan.type_rules[0].is_equality && scan.type_rules[0].names == ["total", "count"]);
    assert_eq!(
        (scan.effects[0].kind, &*scan.effects[0].target),
        (Some(EffectKind::Read), "matrix")
    );
    assert_eq!(
        (
            &*scan.canonicalizations[0].name,
            scan.canonicalizations[0].benefit
        ),
        ("idle", 3)
    );
    assert_eq!(
        (scan.syntax, scan.has_verifier, scan.has_folder),
        (Syntax::Generic, true, false)
    );
    assert_eq!(
        (jump.syntax, jump.format.as_deref()),
        (Syntax::Format, Some("$next attr-dict"))
    );
    assert_eq!(
        (&*jump.successors[0].name, jump.successors[0].arity),
        ("next", Arity::Single)
    );

    let matrix = &scan.operands[0].constraint;
    assert_eq!((matrix.form, &matrix.bounds[..]), (Form::Ranked, &[2][..]));
    let element = &matrix.of[0].of[0];
    assert_eq!(
        (matrix.of[0].form, element.form),
        (Form::Container, Form::AnyOf)
    );
    assert_eq!(
        [element.of[0].form, element.of[1].form],
        [Form::Integer, Form::Builtin]
    );
    let level = &scan.attributes[0].constraint;
    assert_eq!(
        (level.form, level.name.as_deref()),
        (Form::Enum, Some("Level"))
    );
    Ok(())
}

#[test]
fn so_are_kinds_enums_and_interfaces() -> Result<()> {
    let description = documented().describe()?;
    let dialect = description.dialect();
    assert_eq!(
        (&*dialect.name, &*dialect.summary, dialect.version),
        ("t", "For tests", 3)
    );
    assert_eq!(dialect.dependencies, ["arith", "tensor"]);
    assert_eq!(dialect.canonicalizations[0].name, "everywhere");

    let r#box = &dialect.types[0];
    assert_eq!(
        (&*r#box.summary, r#box.syntax),
        ("Holds one", Syntax::Default)
    );
    assert_eq!(r#box.parameters[0].constraint.form, Form::TypeOf);
    assert!(dialect.attributes[0].is_enum);

    let [level] = &dialect.enums[..] else {
        panic!("{:?}", dialect.enums)
    };
    assert_eq!(
        (&*level.name, &*level.summary, level.width),
        ("Level", "How far", 8)
    );
    assert_eq!(
        (&*level.cases[1].keyword, level.cases[1].value),
        ("high", 200)
    );

    let [costed, scheduled, sized] = &dialect.interfaces[..] else {
        panic!("{:?}", dialect.interfaces)
    };
    assert_eq!(
        (&*costed.summary, costed.subject),
        ("Takes time", Some(Subject::Op))
    );
    assert_eq!(costed.bases, ["t.Scheduled"]);
    assert!(scheduled.is_trait && !costed.is_trait);
    assert_eq!(
        (&*sized.methods[0].name, sized.methods[0].has_default),
        ("getSize", false)
    );
    Ok(())
}

#[test]
fn json_and_a_context_give_the_same() -> Result<()> {
    let description = documented().describe()?;
    let stored = Description::from_json(&description.to_json())?;
    assert_eq!(stored.dialect(), description.dialect());
    assert_eq!(stored.to_markdown(), description.to_markdown());
    for text in ["t.scan", "Row by row.", "Up to *high*.", "In cycles."] {
        assert_has(&stored.to_markdown(), text);
    }

    let registry = stock_registry();
    documented().register(&registry)?;
    let loaded = Host::with_registry(&registry)
        .context
        .describe_dialect("t")?;
    assert_eq!(loaded.to_json(), description.to_json());
    Ok(())
}

#[test]
fn what_is_missing_or_unknown_reads_as_such() -> Result<()> {
    let description = Description::from_json(
        r#"{"format": "mlir-graft-dialect", "formatVersion": 1, "name": "old", "types": 7,
            "ops": [{"syntax": "sung", "operands": [{}], "regions": [{"minBlocks": -1}]}]}"#,
    )?;
    let dialect = description.dialect();
    assert!(dialect.name == "old" && dialect.summary.is_empty() && dialect.types.is_empty());
    let op = &dialect.ops[0];
    assert_eq!(
        (op.syntax, &op.format, op.regions[0].min_blocks),
        (Syntax::Unknown, &None, 0)
    );
    assert_eq!(
        (op.operands[0].arity, op.operands[0].constraint.form),
        (Arity::Unknown, Form::Unknown)
    );
    Ok(())
}

#[test]
fn the_deepest_constraint_is_read_whole() -> Result<()> {
    let deepest = (1..256).fold(ANY, |inner, _| types::tuple_of(inner));
    let made = dialect([Op::new("op").operand("input", deepest)]).describe()?;
    for description in [Description::from_json(&made.to_json())?, made] {
        let outermost = &description.dialect().ops[0].operands[0].constraint;
        let levels = std::iter::successors(Some(outermost), |level| level.of.first());
        assert_eq!(
            levels.filter(|level| level.form != Form::Unknown).count(),
            256
        );
    }
    Ok(())
}

#[test]
fn what_cannot_be_described_is_an_error() {
    let host = Host::new();
    refusal(
        dialect([Op::new("op"), Op::new("op")]).describe(),
        ErrorKind::AlreadyExists,
    );
    refusal(host.context.describe_dialect("absent"), ErrorKind::NotFound);
    for json in ["", "[", "{}", &"[".repeat(1_000_000)] {
        refusal(Description::from_json(json), ErrorKind::InvalidArgument);
    }
}
