// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Bases, verifiers and mistakes.

use super::*;
use std::sync::{Arc, Mutex};

fn reject_if<'a>(is_wrong: bool, message: &str) -> Verdict<'a> {
    if is_wrong {
        Err(Rejection::new(message))
    } else {
        Ok(())
    }
}

#[test]
fn a_base_comes_along_and_verifies_first() {
    let log = Arc::<Mutex<Vec<&str>>>::default();
    let logging = |name| {
        let log = log.clone();
        move || log.lock().unwrap().push(name)
    };
    let [base, interface, regions, own] = ["base", "interface", "regions", "own"].map(logging);
    fn accept(note: impl Fn()) -> impl Fn(OperationView) -> Verdict {
        move |_| {
            note();
            Ok(())
        }
    }
    let costed = InterfaceDefinition::of::<dyn Costed>()
        .base(Interface::named("t.Scheduled"))
        .region_verifier(accept(regions))
        .op_verifier(accept(interface));
    let host = Host::with_dialect(
        &dialect([bare("op")
            .verifier(accept(own))
            .implement::<dyn Costed>(Fixed(1))])
        .interface(costed)
        .interface(
            InterfaceDefinition::new_trait(Subject::Op, "Scheduled").op_verifier(accept(base)),
        ),
    );
    let module = host.parse("t.op");
    assert_eq!(
        log.lock().unwrap()[..4],
        ["base", "interface", "own", "regions"]
    );
    assert!(find(&module, "t.op").has_interface(Interface::named("t.Scheduled")));
}

#[test]
fn verifiers_call_the_methods_of_each_subject() -> Result<()> {
    let costed = InterfaceDefinition::of::<dyn Costed>().op_verifier(|op| {
        reject_if(
            op.interface::<dyn Costed>()?.unwrap().cycles(op) < 0,
            "gains time",
        )
    });
    let wide = InterfaceDefinition::of::<dyn Wide>().type_verifier(|word| {
        reject_if(
            word.interface::<dyn Wide>()?.unwrap().bits() < 0,
            "is too narrow",
        )
    });
    let priced = InterfaceDefinition::of::<dyn Priced>().attribute_verifier(|price| {
        reject_if(
            price.interface::<dyn Priced>()?.unwrap().cents() < 0,
            "is a debt",
        )
    });
    let mut dialect = dialect([])
        .interface(costed)
        .interface(wide)
        .interface(priced);
    for (name, number) in [("good", 1), ("bad", -1)] {
        dialect = dialect
            .op(bare(name).implement::<dyn Costed>(Fixed(number)))
            .type_kind(Kind::new(name).implement::<dyn Wide>(Fixed(number)))
            .attribute_kind(Kind::new(name).implement::<dyn Priced>(Fixed(number)));
    }
    let host = Host::with_dialect(&dialect);
    host.assert_round_trip("t.good {a = #t.good, b = !t.good}");
    assert_has(&host.reject("t.bad"), "'t.bad' op gains time");
    assert_has(&host.reject("t.good {a = !t.bad}"), "is too narrow");
    assert_has(&host.reject("t.good {a = #t.bad}"), "is a debt");

    Extension::new()
        .implement::<dyn Costed>("arith.constant", Fixed(-1))
        .apply(&host.context)?;
    refusal(
        host.parse("%x = arith.constant 1").verify(),
        ErrorKind::InvalidIr,
    );
    assert_has(&host.diagnostics(), "'arith.constant' op gains time");
    Ok(())
}

#[test]
fn traits_go_by_name() -> Result<()> {
    let subjects = [
        ("O", Subject::Op),
        ("T", Subject::Type),
        ("D", Subject::Dialect),
    ];
    let declaring = subjects
        .into_iter()
        .fold(dialect([]), |dialect, (name, subject)| {
            dialect.interface(InterfaceDefinition::new_trait(subject, name))
        });
    let registry = stock_registry();
    declaring.register(&registry)?;
    Dialect::new("u")
        .implement_named("t.D")
        .type_kind(Kind::new("word").implement_named("t.T"))
        .op(bare("op").implement_named("t.O"))
        .register(&registry)?;
    Extension::new()
        .implement_named(Subject::Type, "builtin.index", "t.T")
        .register(&registry)?;

    let host = Host::with_registry(&registry);
    assert!(find(&host.parse("u.op"), "u.op").has_interface(Interface::named("t.O")));
    assert!(
        host.context
            .dialect_has_interface("u", Interface::named("t.D"))
    );
    let has = ["!u.word", "index", "i8"]
        .map(|text| host.r#type(text).has_interface(Interface::named("t.T")));
    assert_eq!(has, [true, true, false]);
    Ok(())
}

#[test]
fn a_stock_base_must_be_implemented() {
    let with = |op: Op| {
        dialect([op.implement::<dyn Costed>(Fixed(1))])
            .interface(InterfaceDefinition::of::<dyn Costed>().base(Interface::SPECULATION))
            .verify()
    };
    with(bare("op").pure()).unwrap();
    assert_has(
        &refusal(with(bare("op")), ErrorKind::InvalidDefinition),
        "ConditionallySpeculatable",
    );
}

#[test]
fn mistakes_are_reported_by_the_dialect() {
    let costed = InterfaceDefinition::of::<dyn Costed>;
    let op = || bare("op").implement::<dyn Costed>(Fixed(1));
    for (dialect, message) in [
        (Dialect::new("u").interface(costed()), "t.Costed"),
        (
            dialect([op()]),
            "declares the interface or trait 't.Costed'",
        ),
        (declaring_all().interface(costed()), "'Costed' already"),
        (
            declaring_all().op(op().implement::<dyn Costed>(Fixed(2))),
            "implements 't.Costed' already",
        ),
        (
            declaring_all().op(bare("op").implement::<dyn Wide>(Fixed(1))),
            "is for types, and not for ops",
        ),
        (
            declaring_all().op(bare("op").implement_named("Costed")),
            "'dialect.Name'",
        ),
        (
            dialect([]).interface(costed().type_verifier(|_| Ok(()))),
            "what the interface is for",
        ),
        (
            dialect([]).interface(costed().base(Interface::of::<dyn Costed>())),
            "among its own bases",
        ),
        (
            dialect([]).interface(InterfaceDefinition::new_trait(Subject::Op, "T").method("m")),
            "a trait has no methods",
        ),
    ] {
        assert_has(&dialect.verify().unwrap_err().to_string(), message);
    }
}

#[test]
fn nothing_has_a_malformed_name() -> Result<()> {
    trait Nameless: Send + Sync {}
    interface!(Nameless: "Nameless" for ops);

    let host = Host::new();
    let module = host.parse("");
    assert!(!module.view().has_interface(Interface::named("Nameless")));
    assert!(module.view().interface::<dyn Nameless>()?.is_none());
    Ok(())
}
