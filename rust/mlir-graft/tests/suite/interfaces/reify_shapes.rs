// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

const SOURCE: &str = r#"
    func.func @f(%t: tensor<4x?xf32>) -> index {
      %c0 = arith.constant 0 : index
      %r = "t.flip"(%t) : (tensor<4x?xf32>) -> tensor<?x4xf32>
      %d = tensor.dim %r, %c0 : tensor<?x4xf32>
      return %d : index
    }"#;

fn flipped<'a>(op: OperationView<'a>, builder: Builder<'a>) -> Result<Vec<Size<'a>>> {
    Ok(vec![
        builder.size(op.operand(0), 1)?,
        builder.size(op.operand(0), 0)?,
    ])
}

fn each_level() -> [Op; 3] {
    let flip = || unary("flip").pure();
    [
        flip().reify_dimension(|op, builder, _, dimension| {
            builder.size(op.operand(0), 1 - dimension)
        }),
        flip().reify_shape(|op, builder, _| flipped(op, builder)),
        flip().reify_shapes(|op, builder| Ok(vec![flipped(op, builder)?])),
    ]
}

fn is_dim_of(size: Size, tensor: ValueView) -> bool {
    let Size::Value(value) = size else {
        return false;
    };
    let dim = value.defining_op().unwrap();
    dim.name() == "tensor.dim"
        && dim.operand(0) == tensor
        && dim.operand(1).constant_int() == Some(1)
}

#[test]
fn any_level_answers_every_query() -> Result<()> {
    for definition in each_level() {
        let host = Host::with([definition]);
        let module = host.parse(SOURCE);
        let op = find(&module, "t.flip");
        let point = module.before(op)?;
        let builder = point.builder();

        assert!(is_dim_of(op.reify_dimension(builder, 0, 0)?, op.operand(0)));
        for shape in [
            op.reify_shape(builder, 0)?,
            op.reify_shapes(builder)?.concat(),
        ] {
            assert!(is_dim_of(shape[0], op.operand(0)));
            assert_eq!(shape[1..], [Size::Constant(4)]);
        }
        host.expect(module.verify());
    }
    Ok(())
}

#[test]
fn any_level_resolves_dimensions_in_the_stock_pass() {
    for definition in each_level() {
        let output =
            Host::with([definition]).optimize(SOURCE, "resolve-ranked-shaped-type-result-dims");
        assert_has(&output, "tensor.dim %arg0, %c1");
        assert_lacks(&output, "t.flip");
    }
}

#[test]
fn without_an_answer_the_ir_stays_as_it_was() -> Result<()> {
    type Reify = for<'a> fn(OperationView<'a>, Builder<'a>, usize) -> Result<Vec<Size<'a>>>;
    let declines: Reify = |op, builder, _| flipped(op, builder).map(|_| vec![]);
    let miscounts: Reify = |op, builder, _| flipped(op, builder).map(|shape| shape[..1].to_vec());

    for (reify, complaint) in [
        (declines, None),
        (miscounts, Some("expected 2 sizes, but got 1")),
    ] {
        let host = Host::with([unary("flip").reify_shape(reify)]);
        let module = host.parse(SOURCE);
        let (before, op) = (text(&module), find(&module, "t.flip"));
        let point = module.before(op)?;
        let answer = op.reify_dimension(point.builder(), 0, 0);
        match complaint {
            None => assert_eq!(answer?, Size::Unknown),
            Some(complaint) => assert_has(&refusal(answer, ErrorKind::CallbackFailed), complaint),
        }
        assert_eq!(text(&module), before);
    }
    Ok(())
}

#[test]
fn bad_queries_are_errors() -> Result<()> {
    let [definition, ..] = each_level();
    let host = Host::with([definition]);
    let module = host.parse(SOURCE);
    let op = find(&module, "t.flip");
    let point = module.before(op)?;
    let builder = point.builder();

    assert_has(
        &refusal(op.reify_shape(builder, 1), ErrorKind::InvalidArgument),
        "invalid result index",
    );
    assert_has(
        &refusal(
            op.reify_dimension(builder, 0, usize::MAX),
            ErrorKind::InvalidArgument,
        ),
        "invalid dimension",
    );
    refusal(
        find(&module, "func.return").reify_shapes(builder),
        ErrorKind::Unsupported,
    );
    Ok(())
}

#[test]
fn a_cpp_op_answers() -> Result<()> {
    let host = Host::new();
    let module =
        host.parse("func.func @f(%n: index) { %t = tensor.empty(%n) : tensor<?x2xf32> return }");
    let op = find(&module, "tensor.empty");
    let point = module.before(op)?;
    assert_eq!(
        op.reify_shape(point.builder(), 0)?,
        [Size::Value(op.operand(0)), Size::Constant(2)]
    );
    Ok(())
}
