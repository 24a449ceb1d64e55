// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Types and attributes with stock interfaces, and an op that bufferizes them.

use mlir_graft::{
    Bufferizable, ContextExt, Dialect, Kind, MemRefLayout, Op, Pointer, PtrLike, Rejection,
    ShapedType, TensorLike, TypeExt, TypeShape, attributes, types,
};

const TENSOR: &str = "twin.test.test_tensor";
const BUFFER: &str = "twin.test.test_memref";

/// How a dense array spells a dynamic size.
const DYNAMIC: i64 = i64::MIN;

pub fn add_to(twin: Dialect) -> Dialect {
    twin.type_kind(tensor())
        .type_kind(buffer())
        .type_kind(pointer())
        .attribute_kind(layout())
        .attribute_kind(encoding())
        .op(unary("test.dummy_memref_op", BUFFER))
        .op(unary("test.dummy_tensor_op", TENSOR).bufferizable(bufferizable()))
}

fn shaped(name: &str) -> Kind {
    Kind::new(name)
        .parameter("shape", attributes::DENSE_I64_ARRAY)
        .type_parameter("element", types::ANY)
}

fn tensor() -> Kind {
    shaped("test.test_tensor")
        .shape("shape", "element")
        .tensor_like(TensorLike::new(|tensor| {
            let parameters: Vec<_> = tensor.all().collect();
            tensor.context().get_type(BUFFER, &parameters).map(Some)
        }))
}

fn buffer() -> Kind {
    shaped("test.test_memref")
        .buffer_like()
        .shaped_type(ShapedType::new(|buffer| {
            let sizes = buffer.read::<Vec<i64>>("shape")?.into_iter();
            Ok(TypeShape {
                element: buffer.read("element")?,
                sizes: Some(
                    sizes
                        .map(|size| (size != DYNAMIC).then_some(size))
                        .collect(),
                ),
            })
        }))
}

fn unary(name: &str, kind: &str) -> Op {
    Op::new(name)
        .operand("input", types::kind(kind))
        .result("output", types::kind(kind))
}

fn bufferizable() -> Bufferizable {
    Bufferizable::new(|op, bufferizer, rewriter| {
        let buffer = rewriter
            .op("twin.test.dummy_memref_op")
            .operands([bufferizer.buffer(op.operand("input"))?])
            .results(op.result("output").r#type().buffer_type()?)
            .build_value()?;
        Ok(vec![buffer])
    })
    .describe_operand(|_, _, _| ())
}

fn pointer() -> Kind {
    let bare = PtrLike::new(|pointer| {
        Ok(Pointer {
            memory_space: Some(pointer.get("space")),
            element: None,
            has_metadata: false,
        })
    })
    .clone_with(|pointer, space, element| match (space, element) {
        (Some(space), None) => pointer
            .context()
            .get_type("twin.ptr.ptr", &[space])
            .map(Some),
        _ => Ok(None),
    });
    Kind::new("ptr.ptr")
        .parameter("space", attributes::ANY)
        .ptr_like(bare)
}

fn layout() -> Kind {
    Kind::new("test.memref_layout")
        .parameter("label", attributes::STRING)
        .memref_layout(MemRefLayout::new(|layout| {
            layout.context().parse_attribute("affine_map<(d0) -> (d0)>")
        }))
}

fn encoding() -> Kind {
    Kind::new("sparse_tensor.encoding")
        .format("`<` `{` `map` `=` `(` `d0` `)` `->` `(` `d0` `:` `compressed` `)` `}` `>`")
        .tensor_encoding(|_, sizes, _| match sizes {
            [_] => Ok(()),
            _ => Err(Rejection::new("the encoding is for tensors of rank 1")),
        })
}
