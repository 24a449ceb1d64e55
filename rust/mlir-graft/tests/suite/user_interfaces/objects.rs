// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Implementing a Rust trait, and asking for it.

use super::*;
use std::sync::Arc;

#[test]
fn each_op_answers_with_its_own_object() -> Result<()> {
    let host = Host::with_dialect(&declaring_all().ops([
        bare("add").implement::<dyn Costed>(Fixed(1)),
        bare("div").implement::<dyn Costed>(Fixed(20)),
        bare("nop"),
    ]));
    let module = host.parse("t.add  t.div  t.nop");
    let answers = ["t.add", "t.div", "t.nop"].map(|name| {
        let op = find(&module, name);
        let costed = op.interface::<dyn Costed>().unwrap();
        assert_eq!(
            op.has_interface(Interface::of::<dyn Costed>()),
            costed.is_some()
        );
        costed.map(|costed| (costed.cycles(op), costed.is_cheap(op)))
    });
    assert_eq!(answers, [Some((1, true)), Some((20, false)), None]);
    assert!(
        host.context
            .op_has_interface("t.add", Interface::named("t.Costed"))?
    );
    assert_eq!(Interface::of::<dyn Costed>().name(), "t.Costed");
    Ok(())
}

#[test]
fn kinds_and_dialects_have_interfaces() -> Result<()> {
    let host = Host::with_dialect(
        &declaring_all()
            .type_kind(Kind::new("word").implement::<dyn Wide>(Fixed(16)))
            .attribute_kind(Kind::new("dime").implement::<dyn Priced>(Fixed(10)))
            .implement::<dyn Layered>(Fixed(2)),
    );
    assert_eq!(
        host.r#type("!t.word")
            .interface::<dyn Wide>()?
            .unwrap()
            .bits(),
        16
    );
    assert_eq!(
        host.attribute("#t.dime")
            .interface::<dyn Priced>()?
            .unwrap()
            .cents(),
        10
    );
    assert_eq!(
        host.context
            .dialect_interface::<dyn Layered>("t")?
            .unwrap()
            .layer(),
        2
    );
    assert!(
        host.r#type("!t.word")
            .has_interface(Interface::named("t.Wide"))
    );
    assert!(
        host.attribute("#t.dime")
            .has_interface(Interface::named("t.Priced"))
    );
    assert!(
        host.context
            .dialect_has_interface("t", Interface::named("t.Layered"))
    );

    assert!(host.r#type("i16").interface::<dyn Wide>()?.is_none());
    assert!(host.attribute("10").interface::<dyn Priced>()?.is_none());
    for other in ["arith", "absent"] {
        assert!(
            host.context
                .dialect_interface::<dyn Layered>(other)?
                .is_none()
        );
        assert!(
            !host
                .context
                .dialect_has_interface(other, Interface::named("t.Layered"))
        );
    }
    Ok(())
}

#[test]
fn an_extension_attaches_them_to_cpp() -> Result<()> {
    let host = Host::with_dialect(&declaring_all());
    let extension = Extension::new()
        .implement::<dyn Costed>("arith.constant", Fixed(1))
        .op(Op::new("arith.muli").implement::<dyn Costed>(Fixed(3)))
        .implement::<dyn Wide>("builtin.index", Fixed(64))
        .implement::<dyn Priced>("builtin.unit", Fixed(0))
        .implement::<dyn Layered>("arith", Fixed(5));
    extension.apply(&host.context)?;

    let module = host.parse("%x = arith.constant 2 : i8  %y = arith.muli %x, %x : i8");
    let cycles = |op: OperationView| Some(op.interface::<dyn Costed>().unwrap()?.cycles(op));
    assert_eq!(
        module.view().walk().filter_map(cycles).collect::<Vec<_>>(),
        [1, 3]
    );
    assert_eq!(
        host.r#type("index")
            .interface::<dyn Wide>()?
            .unwrap()
            .bits(),
        64
    );
    assert_eq!(
        host.attribute("unit")
            .interface::<dyn Priced>()?
            .unwrap()
            .cents(),
        0
    );
    assert_eq!(
        host.context
            .dialect_interface::<dyn Layered>("arith")?
            .unwrap()
            .layer(),
        5
    );

    refusal(extension.apply(&host.context), ErrorKind::AlreadyExists);
    let stray = Extension::new().implement::<dyn Wide>("builtin.absent", Fixed(0));
    assert_has(
        &refusal(stray.apply(&host.context), ErrorKind::NotFound),
        "builtin.absent",
    );

    let other = Host::with_dialect(&declaring_all());
    assert!(other.r#type("index").interface::<dyn Wide>()?.is_none());
    Ok(())
}

#[test]
fn what_is_no_object_of_the_trait_is_an_error() {
    trait Namesake: Send + Sync {}
    interface!(Namesake: "t.Costed" for ops);
    impl Namesake for Fixed {}

    let host = Host::with_dialect(&declaring_all().ops([
        bare("namesake").implement::<dyn Namesake>(Fixed(1)),
        bare("named").implement_named("t.Costed"),
    ]));
    let module = host.parse("t.namesake  t.named");
    for name in ["t.namesake", "t.named"] {
        let op = find(&module, name);
        assert!(op.has_interface(Interface::of::<dyn Costed>()));
        assert_has(
            &refusal(op.interface::<dyn Costed>(), ErrorKind::Unsupported),
            "'t.Costed'",
        );
    }
    assert!(
        find(&module, "t.namesake")
            .interface::<dyn Namesake>()
            .unwrap()
            .is_some()
    );
}

#[test]
fn an_object_is_dropped_with_its_last_user() {
    struct Counted(Arc<i64>);
    impl Costed for Counted {
        fn cycles(&self, _: OperationView) -> i64 {
            *self.0
        }
    }

    let shared = Arc::new(7);
    let op = || bare("op").implement::<dyn Costed>(Counted(shared.clone()));
    drop(op());
    assert!(dialect([op()]).verify().is_err());
    assert_eq!(Arc::strong_count(&shared), 1);

    let host = Host::with_dialect(&declaring_all().op(op()));
    let module = host.parse("t.op");
    let op = find(&module, "t.op");
    assert_eq!(op.interface::<dyn Costed>().unwrap().unwrap().cycles(op), 7);
    assert_eq!(Arc::strong_count(&shared), 2);
    drop(module);
    drop(host);
    assert_eq!(Arc::strong_count(&shared), 1);
}

#[test]
fn constraints_ask_for_them() {
    let op = Op::new("op")
        .result("word", types::interface(Interface::of::<dyn Wide>()))
        .attribute(
            "price",
            attributes::interface(Interface::of::<dyn Priced>()),
        )
        .format("$price `in` type($word) attr-dict");
    let host = Host::with_dialect(
        &declaring_all()
            .type_kind(Kind::new("word").implement::<dyn Wide>(Fixed(16)))
            .attribute_kind(Kind::new("dime").implement::<dyn Priced>(Fixed(10)))
            .op(op),
    );
    host.assert_round_trip("%0 = t.op #t.dime in !t.word");
    assert_has(&host.reject("%0 = t.op #t.dime in i16"), "t.Wide");
    assert_has(&host.reject("%0 = t.op unit in !t.word"), "t.Priced");
}
