// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! An interface as the root of a pattern, and in a conversion's legality.

use super::*;

const SOURCE: &str = "t.add  t.div  t.nop";

fn costed() -> Dialect {
    declaring_all().ops([
        bare("add").implement::<dyn Costed>(Fixed(1)),
        bare("div").implement::<dyn Costed>(Fixed(20)),
        bare("nop"),
    ])
}

fn is_cheap(op: OperationView) -> Result<bool> {
    Ok(op
        .interface::<dyn Costed>()?
        .expect("it is the root")
        .is_cheap(op))
}

fn erase_costly<'a>(op: OperationView<'a>, rewriter: Rewriter<'a>) -> Result<()> {
    if is_cheap(op)? {
        Ok(())
    } else {
        rewriter.erase(op)
    }
}

fn names(module: &Module) -> Vec<String> {
    module
        .view()
        .walk()
        .skip(1)
        .map(|op| op.name().into_owned())
        .collect()
}

#[test]
fn a_pattern_is_tried_only_on_what_has_it() -> Result<()> {
    let host = Host::with_dialect(&costed());
    let mut module = host.parse(SOURCE);
    module
        .view_mut()
        .apply_greedily(&PatternSet::new().add(<dyn Costed>::NAME, erase_costly))?;
    assert_eq!(names(&module), ["t.add", "t.nop"]);
    Ok(())
}

#[test]
fn it_has_a_legality() -> Result<()> {
    let host = Host::with_dialect(&costed());
    let cheap_only = || {
        Conversion::new()
            .legal(ANY_OP)
            .legal_if(<dyn Costed>::NAME, is_cheap)
    };
    let mut module = host.parse(SOURCE);
    refusal(
        module.view_mut().apply_full(&cheap_only()),
        ErrorKind::InvalidIr,
    );
    assert_has(&host.diagnostics(), "t.div");

    let erasing = cheap_only().pattern(<dyn Costed>::NAME, |op, _, rewriter| rewriter.erase(op));
    module.view_mut().apply_full(&erasing)?;
    assert_eq!(names(&module), ["t.add", "t.nop"]);
    Ok(())
}

#[test]
fn canonicalizations_are_selected_by_name() -> Result<()> {
    let dialect = costed()
        .canonicalization("costly", <dyn Costed>::NAME, erase_costly)
        .op(bare("idle").named_canonicalization("idle", |op, rewriter| rewriter.erase(op)));
    let host = Host::with_dialect(&dialect);
    for (options, left) in [
        ("", &[][..]),
        ("disable-patterns=costly", &["t.div"]),
        ("disable-patterns=idle", &["t.idle"]),
        ("enable-patterns=idle", &["t.div"]),
    ] {
        let mut module = host.parse("t.div  t.idle");
        module.run_pipeline(&format!("canonicalize{{{options}}}"))?;
        assert_eq!(names(&module), left, "{options}");
    }
    let spaced = dialect.canonicalization("two words", ANY_OP, erase_costly);
    assert_has(
        &refusal(spaced.verify(), ErrorKind::InvalidDefinition),
        "two words",
    );
    Ok(())
}

#[test]
fn the_higher_benefit_wins() {
    fn becomes(
        name: &'static str,
    ) -> impl for<'a> Fn(OperationView<'a>, Rewriter<'a>) -> Result<()> {
        move |op, rewriter| rewriter.op(name).build().and_then(|_| rewriter.erase(op))
    }
    for (own, shared, winner) in [(3, 2, "t.add"), (2, 3, "t.div")] {
        let op = bare("op").named_canonicalization_with_benefit("own", own, becomes("t.add"));
        let dialect = costed().op(op).canonicalization_with_benefit(
            "shared",
            "t.op",
            shared,
            becomes("t.div"),
        );
        assert_has(
            &Host::with_dialect(&dialect).optimize("t.op", "canonicalize"),
            winner,
        );
    }
}
