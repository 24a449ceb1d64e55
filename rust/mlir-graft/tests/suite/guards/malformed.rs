// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! No code of a C++ op runs on one that does not verify.

use crate::support::*;

const SOURCE: &str = "
    func.func @f(%x: i32) -> i32 {
      %two = arith.constant 2 : i32
      %half = arith.divsi %x, %two : i32
      return %half : i32
    }";

type Query = fn(OperationView) -> Result<()>;

#[test]
fn a_query_on_an_op_without_its_parts_is_an_error() -> Result<()> {
    let queries: [(&str, Query); 9] = [
        ("scf.for", |op| op.loop_bounds().map(drop)),
        ("scf.if", |op| op.region_successors(Point::Parent).map(drop)),
        ("func.func", |op| op.signature().map(drop)),
        ("func.call", |op| op.callee().map(drop)),
        ("cf.cond_br", |op| op.successor_operands(0).map(drop)),
        ("memref.store", |op| op.effects().map(drop)),
        ("memref.subview", |op| op.view_source().map(drop)),
        ("arith.divsi", |op| op.is_speculatable().map(drop)),
        ("linalg.generic", |op| op.destinations().map(drop)),
    ];
    let host = Host::new();
    host.context.load_all_available_dialects();
    for (name, query) in queries {
        let module = host.parse(SOURCE);
        let place = module.before(find(&module, "func.return"))?;
        let bare = place.builder().op(name).results([]).build()?;
        refusal(query(bare), ErrorKind::InvalidIr);
        assert_has(&host.diagnostics(), name);
    }
    Ok(())
}

fn without_its_constant(host: &Host) -> Module<'_> {
    let module = host.parse(SOURCE);
    let constant = find(&module, "arith.constant");
    assert!(module.edit(constant).unwrap().remove_attribute("value"));
    module
}

#[test]
fn a_query_does_not_trust_the_ops_that_define_its_operands() {
    let host = Host::with([]);
    let module = without_its_constant(&host);
    let half = find(&module, "arith.divsi");
    refusal(half.is_speculatable(), ErrorKind::InvalidIr);
    host.diagnostics();
    assert_eq!(half.operand(1).constant(), None);
    assert_has(&host.diagnostics(), "requires attribute 'value'");
    refusal(host.context.take_failure(), ErrorKind::InvalidIr);
}

#[test]
fn no_driver_starts_on_it() {
    let host = Host::new();
    let mut module = without_its_constant(&host);
    let before = module.view().to_string();
    refusal(module.verify(), ErrorKind::InvalidIr);
    refusal(module.run_pipeline("canonicalize"), ErrorKind::InvalidIr);
    refusal(
        module.view_mut().apply_greedily(&PatternSet::new()),
        ErrorKind::InvalidIr,
    );
    refusal(
        module.view_mut().apply_partial(&Conversion::new()),
        ErrorKind::InvalidIr,
    );
    assert_eq!(module.view().to_string(), before);
}

#[test]
fn it_prints_in_the_generic_form_until_it_is_repaired() -> Result<()> {
    let host = Host::new();
    let module = without_its_constant(&host);
    assert_has(&module.print()?, r#""arith.constant"() : () -> i32"#);
    assert_eq!(host.diagnostics(), "");

    let constant = module.edit(find(&module, "arith.constant"))?;
    constant.try_set_attribute("value", host.attribute("4 : i32"))?;
    assert_has(&module.print()?, "%c4_i32 = arith.constant 4 : i32");
    assert!(find(&module, "arith.divsi").is_speculatable()?);
    Ok(())
}
