// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

fn host() -> Host {
    Host::with([
        Op::new("plain").symbol(),
        Op::new("global")
            .declaration_if(|op| !op.has_attribute("value"))
            .discardable_if(|op| {
                Ok(op.visibility()? != Visibility::Public && !op.has_attribute("keep"))
            }),
    ])
}

#[test]
fn symbols_have_names_and_visibility() -> Result<()> {
    let host = host();
    let module = host.parse(r#""t.plain"() <{sym_name = "a"}> : () -> ()"#);
    let op = find(&module, "t.plain");
    assert_eq!(
        (op.symbol_name()?, op.visibility()?, op.is_declaration()?),
        ("a", Visibility::Public, false)
    );

    module.edit(op)?.set_visibility(Visibility::Nested)?;
    assert_eq!(op.visibility()?, Visibility::Nested);
    refusal(module.view().symbol_name(), ErrorKind::Unsupported);
    Ok(())
}

#[test]
fn a_declaration_cannot_be_public() {
    let diagnostics = host().reject(r#""t.global"() <{sym_name = "a"}> : () -> ()"#);
    assert_has(
        &diagnostics,
        "symbol declaration cannot have public visibility",
    );
}

#[test]
fn only_discardable_symbols_are_erased() {
    let output = host().optimize(
        r#""t.global"() <{sym_name = "kept", sym_visibility = "private"}> {keep} : () -> ()
           "t.global"() <{sym_name = "unused", sym_visibility = "private"}> : () -> ()"#,
        "symbol-dce",
    );
    assert_has(&output, "kept");
    assert_lacks(&output, "unused");
}

#[test]
fn a_callback_overrides_the_visibility() -> Result<()> {
    let host = Host::with([
        Op::new("local").visibility_with(|_| Visibility::Private),
        Op::new("exported").visibility_with(|_| Visibility::Public),
    ]);
    let mut module = host.parse(
        r#""t.local"() <{sym_name = "a"}> : () -> ()
           "t.exported"() <{sym_name = "b"}> : () -> ()"#,
    );
    assert_eq!(find(&module, "t.local").visibility()?, Visibility::Private);
    module.run_pipeline("symbol-dce")?;
    assert_lacks(&text(&module), "t.local");
    assert_has(&text(&module), "t.exported");
    Ok(())
}
