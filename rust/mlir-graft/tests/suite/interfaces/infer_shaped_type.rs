// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;
use melior::ir::{Type, r#type::RankedTensorType};

fn source(r#type: &str) -> String {
    format!(
        r#"func.func @f(%t: {type}) -> index {{
             %c0 = arith.constant 0 : index
             %r = "t.copy"(%t) : ({type}) -> tensor<?xf32>
             %d = tensor.dim %r, %c0 : tensor<?xf32>
             return %d : index
           }}"#
    )
}

fn host() -> Host {
    Host::with([unary("copy")
        .pure()
        .infer_shape_components(|adaptor| {
            let input = adaptor.operand("input");
            assert!(adaptor.operands().eq(adaptor.operands_of("input")));
            let shape = match input.rank() {
                None => ShapeComponents::unranked(),
                Some(0) => return Err(Rejection::at(adaptor.location(), "a scalar has no rows")),
                Some(rank) => {
                    ShapeComponents::ranked((0..rank).map(|dimension| input.static_size(dimension)))
                }
            };
            Ok(vec![shape.of(Type::float32(adaptor.context()))])
        })
        .reify_shape_tensors(|_, builder, operands| {
            let r#type = RankedTensorType::new(&[1], Type::index(builder.context()), None);
            let rows = builder.dim(operands[0], 0)?;
            let shape = builder
                .op("tensor.from_elements")
                .operands([rows])
                .results([r#type.into()])
                .build()?;
            Ok(vec![shape.result(0)])
        })])
}

#[test]
fn components_make_the_round_trip() -> Result<()> {
    let host = host();
    let cases = [
        ("tensor<4x?xf32>", ShapeComponents::ranked([Some(4), None])),
        ("tensor<*xf32>", ShapeComponents::unranked()),
    ];
    for (r#type, expected) in cases {
        let module = host.parse(&source(r#type));
        assert_eq!(
            find(&module, "t.copy").infer_shape_components()?,
            [expected.of(host.r#type("f32"))]
        );
    }
    Ok(())
}

#[test]
fn inference_can_reject_the_operands() {
    let host = host();
    let module = host.parse(&source("tensor<f32>"));
    assert_eq!(
        find(&module, "t.copy").infer_shape_components().unwrap(),
        []
    );
    assert_has(&host.diagnostics(), "a scalar has no rows");
}

#[test]
fn shape_tensors_answer_the_query_and_the_stock_pass() -> Result<()> {
    let (host, source) = (host(), source("tensor<?xf32>"));
    let module = host.parse(&source);
    let op = find(&module, "t.copy");
    let point = module.before(op)?;
    let shapes = op.reify_shape_tensors(point.builder())?;
    assert_eq!(
        shapes
            .iter()
            .map(|shape| shape.r#type())
            .collect::<Vec<_>>(),
        [host.r#type("tensor<1xindex>")]
    );

    assert_has(
        &host.optimize(&source, "resolve-shaped-type-result-dims"),
        "tensor.dim %arg0",
    );
    Ok(())
}
