// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

pub fn in_buffers() -> TensorLike {
    TensorLike::new(|tensor| tensor.context().parse_type("!t.buffer").map(Some))
}

/// `bufferization` demands that a tensor and its buffer agree in shape and element.
fn scalar(name: &str) -> Kind {
    Kind::new(name).shaped_type(ShapedType::new(|scalar| {
        Ok(TypeShape {
            element: scalar.context().parse_type("i8")?,
            sizes: Some(vec![]),
        })
    }))
}

pub fn with_tensors(tensor: TensorLike) -> Dialect {
    let bufferizable = Bufferizable::new(|op, bufferizer, rewriter| {
        let buffer = bufferizer.buffer(op.operand(0))?;
        Ok(vec![
            rewriter
                .op("t.on_buffer")
                .operands([buffer])
                .results([buffer.r#type()])
                .build_value()?,
        ])
    });
    dialect([
        unary("op").bufferizable(bufferizable.describe_operand(|_, _, _| ())),
        unary("on_buffer"),
    ])
    .type_kind(scalar("tensor").tensor_like(tensor))
    .type_kind(scalar("buffer").buffer_like())
}

pub const TO_MEMREF: &str = "func.func @f(%t: !t.tensor) { %m = bufferization.to_buffer %t : !t.tensor to memref<i8>  return }";

#[test]
fn a_type_of_ones_own_bufferizes() -> Result<()> {
    let host = Host::with_dialect(&with_tensors(in_buffers()));
    let source = r#"func.func @f(%t: !t.tensor) -> !t.tensor {
        %r = "t.op"(%t) : (!t.tensor) -> !t.tensor
        return %r : !t.tensor
    }"#;
    assert_has(
        &host.optimize(source, "one-shot-bufferize"),
        r#""t.on_buffer"(%0) : (!t.buffer) -> !t.buffer"#,
    );

    let buffer = host.r#type("!t.tensor").buffer_type()?.unwrap();
    assert!(buffer == host.r#type("!t.buffer") && buffer.has_interface(Interface::BUFFER_LIKE));
    refusal(buffer.buffer_type(), ErrorKind::Unsupported);
    Ok(())
}

#[test]
fn another_buffer_must_be_allowed() -> Result<()> {
    assert_has(
        &Host::with_dialect(&with_tensors(in_buffers())).reject(TO_MEMREF),
        "to_buffer",
    );
    let lenient =
        TensorLike::new(|_| Ok(None)).compatible_buffer_if(|_, buffer| buffer.rank() == Some(0));
    let host = Host::with_dialect(&with_tensors(lenient));
    host.parse(TO_MEMREF);
    assert_eq!(host.r#type("!t.tensor").buffer_type()?, None);
    Ok(())
}
