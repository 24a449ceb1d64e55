// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

fn host() -> Host {
    let user = Op::new("use")
        .attribute("target", attributes::SYMBOL_REF)
        .verify_symbol_uses(|op, tables| {
            match tables.lookup(op, op.attribute("target").unwrap()) {
                None => Err(Rejection::new("names nothing")),
                Some(target) if target.has_interface(Interface::FUNCTION) => Ok(()),
                Some(target) => {
                    Err(Rejection::new("names no function").note(target.location(), "but this"))
                }
            }
        });
    let table = Op::new("table").region("body").symbol().traits([
        Trait::SymbolTable,
        Trait::SingleBlock,
        Trait::NoTerminator,
    ]);
    Host::with([user, table])
}

fn source(target: &str) -> String {
    format!(
        r#""t.table"() <{{sym_name = "lib"}}> ({{ func.func nested @f() }}) : () -> () loc("table")
           "t.use"() <{{target = {target}}}> : () -> ()"#
    )
}

#[test]
fn uses_are_verified_against_the_symbol_table() {
    let host = host();
    assert_has(&host.reject(&source("@f")), "'t.use' op names nothing");
    assert_has(
        &host.reject(&source("@lib")),
        "Note loc(\"table\"): but this",
    );
}

#[test]
fn a_symbol_is_found_from_any_op() {
    let host = host();
    let module = host.parse(&source("@lib::@f"));
    let user = find(&module, "t.use");
    assert_eq!(
        user.lookup_symbol(host.attribute("@lib::@f")),
        Some(find(&module, "func.func"))
    );
    assert_eq!(user.lookup_symbol(host.attribute("@absent")), None);
    assert_eq!(user.lookup_symbol(host.attribute("1")), None);
}
