// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Stock ops are built, read and described by the names in their `.td` files.

use crate::support::*;
use melior::ir::Location;
use mlir_graft::reflection::{Arity, Description, Syntax, stock_dialects};

fn end<'a>(host: &'a Host, module: &'a Module) -> InsertionPoint<'a> {
    InsertionPoint::at_end(module.body(), Location::unknown(&host.context))
}

fn host() -> Host {
    Host::with_dialect(&dialect([]).depends_on("memref").depends_on("scf"))
}

const PROGRAM: &str = "
    func.func @f(%c: i1, %n: i32, %i: index, %j: index) {
      %m = memref.alloc(%i)[%j] {alignment = 8} : memref<?xi8, strided<[1], offset: ?>>
      %r = scf.if %c -> i32 { scf.yield %n : i32 } else { scf.yield %n : i32 }
      cf.switch %n : i32, [default: ^exit, 1: ^one(%i : index), 2: ^two(%i, %j : index, index)]
    ^one(%a: index):
      return
    ^two(%b: index, %d: index):
      return
    ^exit:
      return
    }";

#[test]
fn each_kind_of_part_is_read() -> Result<()> {
    let host = host();
    let module = host.parse(PROGRAM);
    let alloc = find(&module, "memref.alloc");
    assert_eq!(alloc.operand("dynamicSizes"), alloc.operand(0));
    assert_eq!(alloc.range(PartKind::Operand, "symbolOperands")?, 1..2);
    assert_eq!(alloc.declared_operands(1)?.next(), Some(alloc.operand(1)));
    assert_eq!(alloc.result("memref"), alloc.result(0));
    assert_eq!(alloc.declared_attribute(0)?.and_then(int_value), Some(8));

    let branch = find(&module, "scf.if");
    assert_eq!(branch.region("elseRegion"), branch.region(1));

    let switch = find(&module, "cf.switch");
    assert_eq!(switch.successors_of("caseDestinations").len(), 2);
    let groups = switch.groups("caseOperands")?;
    assert_eq!(
        groups.iter().map(|group| group.len()).collect::<Vec<_>>(),
        [1, 2]
    );
    Ok(())
}

#[test]
fn segment_sizes_and_regions_are_filled_in() -> Result<()> {
    let host = host();
    let module = host.parse("");
    let point = end(&host, &module);
    let builder = point.builder();
    let (size, offset) = (builder.index(4)?, builder.index(1)?);
    let alloc = builder
        .op("memref.alloc")
        .named_operand("symbolOperands", offset)
        .declared_operands(0, [size])
        .declared_attribute(0, host.attribute("16"))
        .named_result(
            "memref",
            host.r#type("memref<?xi8, strided<[1], offset: ?>>"),
        )
        .build()?;
    assert_eq!(alloc.operands().collect::<Vec<_>>(), [size, offset]);

    let branch = builder
        .op("scf.if")
        .named_operand("condition", builder.constant(host.attribute("true"))?)
        .results([])
        .region([], |builder, _| builder.op("scf.yield").build().map(drop))
        .build()?;
    assert!(branch.region("elseRegion").entry_block().is_none());

    module.verify()?;
    assert_has(&text(&module), "memref.alloc(%c4)[%c1] {alignment = 16");
    Ok(())
}

#[test]
fn a_rewriter_sets_operands_and_their_segment_sizes() -> Result<()> {
    let host = host();
    let mut module = host.parse(PROGRAM);
    module.view_mut().rewrite(|root, rewriter| {
        let alloc = root.walk().find(|op| op.is("memref.alloc")).unwrap();
        rewriter.set_operands(alloc, "dynamicSizes", [])?;
        let unknown = rewriter.set_operands(alloc, "sizes", []);
        refusal(unknown, ErrorKind::NotFound);
        rewriter.set_type(
            alloc.result(0),
            alloc
                .context()
                .parse_type("memref<4xi8, strided<[1], offset: ?>>")?,
        )
    })?;
    module.verify()?;
    assert_has(&text(&module), "memref.alloc()[%arg3]");
    Ok(())
}

#[test]
fn a_wrong_part_is_refused_and_nothing_is_built() -> Result<()> {
    let host = host();
    let module = host.parse("");
    let point = end(&host, &module);
    let builder = point.builder();
    let one = builder.index(1)?;
    let before = text(&module);
    let add = || builder.op("arith.addi").named_operand("lhs", one);

    let unknown = add().named_operand("right", one).build();
    assert_has(&refusal(unknown, ErrorKind::NotFound), "[lhs, rhs]");
    assert_has(
        &refusal(add().build(), ErrorKind::InvalidArgument),
        "'rhs' was given 0 times",
    );
    refusal(add().operands([one]).build(), ErrorKind::InvalidArgument);
    refusal(
        add().declared_operands(2, [one]).build(),
        ErrorKind::InvalidArgument,
    );
    let flags = add()
        .named_operand("rhs", one)
        .declared_attribute(0, host.attribute("1"));
    assert_has(&flags.build().unwrap_err().to_string(), "overflowFlags");
    assert_eq!(text(&module), before);

    let sum = add().named_operand("rhs", one).build()?;
    assert_has(
        &refusal(sum.range(PartKind::Operand, "right"), ErrorKind::NotFound),
        "[lhs, rhs]",
    );
    Ok(())
}

#[test]
fn names_never_reach_beyond_a_malformed_op() -> Result<()> {
    let host = host();
    let module = host.parse(PROGRAM);
    let alloc = find(&module, "memref.alloc");
    for sizes in [
        "array<i32: 1, 9>",
        "array<i32: -1, 2>",
        "array<i32: 2147483647, 2147483647>",
    ] {
        module
            .edit(alloc)?
            .try_set_attribute("operandSegmentSizes", host.attribute(sizes))?;
        refusal(
            alloc.range(PartKind::Operand, "symbolOperands"),
            ErrorKind::InvalidIr,
        );
        refusal(alloc.declared_operands(1), ErrorKind::InvalidIr);
    }

    let switch = find(&module, "cf.switch");
    module
        .edit(switch)?
        .try_set_attribute("case_operand_segments", host.attribute("array<i32: 3, 3>"))?;
    refusal(switch.groups("caseOperands"), ErrorKind::InvalidIr);
    Ok(())
}

#[test]
fn an_unregistered_op_has_no_names() {
    let host = host();
    host.context.set_allow_unregistered_dialects(true);
    let module = host.parse(r#"%0 = "other.op"() : () -> i1"#);
    refusal(
        find(&module, "other.op").range(PartKind::Result, "result"),
        ErrorKind::Unsupported,
    );
}

#[test]
fn a_model_attached_to_a_stock_op_reads_its_adaptor() -> Result<()> {
    let host = host();
    let copy = Op::new("tensor.cast").infer_shape_components(|op| {
        assert_eq!(op.operand_range("source")?, 0..1);
        assert_eq!(op.declared_operands(0)?.next(), Some(op.operand("source")));
        let size = op.operand("source").static_size(0);
        Ok(vec![ShapeComponents::ranked([size])])
    });
    Extension::new().op(copy).apply(&host.context)?;
    let module = host.parse(
        "func.func @f(%t: tensor<2xi8>) { %0 = tensor.cast %t : tensor<2xi8> to tensor<?xi8> return }",
    );
    let inferred = find(&module, "tensor.cast").infer_shape_components()?;
    assert_eq!(inferred[0].sizes, Some(vec![Some(2)]));
    Ok(())
}

#[test]
fn every_stock_dialect_is_described() -> Result<()> {
    let names: Vec<_> = stock_dialects().collect();
    assert!(names.is_sorted() && names.contains(&"scf"));
    for name in names {
        assert_eq!(Description::of_stock(name)?.dialect().name, name);
    }
    refusal(Description::of_stock("absent"), ErrorKind::NotFound);

    let scf = host().context.describe_dialect("scf")?;
    assert_eq!(scf.dialect(), Description::of_stock("scf")?.dialect());
    let op = scf
        .dialect()
        .ops
        .iter()
        .find(|op| op.name == "scf.for")
        .unwrap();
    let last = op.operands.last().unwrap();
    assert_eq!(
        (&*last.name, last.arity, op.syntax),
        ("initArgs", Arity::Variadic, Syntax::Custom)
    );
    assert!(op.has_verifier && scf.dialect().holes.is_empty());
    Ok(())
}
