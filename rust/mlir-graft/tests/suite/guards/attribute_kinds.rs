// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! An attribute that a C++ op cannot hold is refused, and never dropped.

use crate::support::*;

const SOURCE: &str = "
    func.func private @f(%x: i32) -> i32 {
      %sum = arith.addi %x, %x overflow<nuw> : i32
      %buffer = memref.alloca() {alignment = 8} : memref<i32>
      return %sum : i32
    }";

/// An op, one of its attributes, and a value of the wrong kind.
const MISTAKES: [(&str, &str, &str); 4] = [
    ("arith.addi", "overflowFlags", "3.0 : f32"),
    ("memref.alloca", "alignment", r#""eight""#),
    ("memref.alloca", "operandSegmentSizes", "array<i32: 0>"),
    ("func.func", "sym_visibility", "false"),
];

#[test]
fn the_builder_refuses_one() -> Result<()> {
    let host = Host::new();
    let module = host.parse(SOURCE);
    let before = text(&module);
    for (name, attribute, value) in MISTAKES {
        let like = find(&module, name);
        let place = module.before(like)?;
        let state = place.builder().op(name).operands(like.operands());
        let state = state.results(like.results().map(ValueView::r#type));
        let outcome = state.attribute(attribute, host.attribute(value)).build();
        assert_has(&refusal(outcome, ErrorKind::InvalidIr), attribute);
    }
    assert_eq!(text(&module), before);
    Ok(())
}

#[test]
fn the_rewriter_refuses_one() {
    let host = Host::new();
    let mut module = host.parse(SOURCE);
    let before = text(&module);
    for (name, attribute, value) in MISTAKES {
        let outcome = module.view_mut().rewrite(|root, rewriter| {
            let op = root.walk().find(|op| op.is(name)).unwrap();
            rewriter.set_attribute(op, attribute, root.context().parse_attribute(value)?)
        });
        assert_has(&refusal(outcome, ErrorKind::InvalidIr), attribute);
    }
    assert_eq!(text(&module), before);
}

#[test]
fn the_editor_refuses_one() -> Result<()> {
    let host = Host::new();
    let module = host.parse(SOURCE);
    let before = text(&module);
    for (name, attribute, value) in MISTAKES {
        let editor = module.edit(find(&module, name))?;
        let outcome = editor.try_set_attribute(attribute, host.attribute(value));
        assert_has(&refusal(outcome, ErrorKind::InvalidIr), attribute);
    }
    assert_eq!(text(&module), before);
    Ok(())
}

#[test]
#[should_panic = "alignment"]
fn the_editor_panics_where_it_cannot_return_the_error() {
    let host = Host::new();
    let module = host.parse(SOURCE);
    let editor = module.edit(find(&module, "memref.alloca")).unwrap();
    editor.set_attribute("alignment", host.attribute("unit"));
}

#[test]
fn removing_one_leaves_its_default() -> Result<()> {
    let host = Host::new();
    let module = host.parse(SOURCE);
    let editor = module.edit(find(&module, "arith.addi"))?;
    assert!(editor.try_remove_attribute("overflowFlags")?);
    assert!(!editor.remove_attribute("t.absent"));
    host.expect(module.verify());
    assert_has(&module.print()?, "arith.addi %arg0, %arg0 : i32");
    Ok(())
}

#[test]
fn what_was_built_before_makes_no_difference() -> Result<()> {
    let host = Host::new();
    let module = host.parse(SOURCE);
    let sum = find(&module, "arith.addi");
    let place = module.before(sum)?;
    let compare = |predicate| {
        let state = place.builder().op("arith.cmpi").operands(sum.operands());
        state
            .attribute("predicate", host.attribute(predicate))
            .build()
    };
    for _ in 0..2 {
        for wrong in ["2 : i8", "77 : i64", r#""slt""#] {
            refusal(compare(wrong), ErrorKind::InvalidIr);
        }
        compare("2 : i64")?;
    }
    assert_eq!(find_all(&module, "arith.cmpi").len(), 2);
    module.verify()
}
