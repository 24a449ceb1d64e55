// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Lowers `tl` to stock dialects, once shapes are known.

use crate::dialect::shape_of;
use mlir_graft::{
    Adaptor, Builder, ContextExt, Conversion, ConversionRewriter, Error, OperationView, Pass,
    Result, ValueView, melior::ir::attribute::StringAttribute,
};

type Position<'a> = [ValueView<'a>; 2];

pub fn pass() -> Pass {
    let conversion = Conversion::new()
        .legal(mlir_graft::ANY_OP)
        .illegal("tl")
        .pattern("tl.literal", |op, _, rewriter| {
            let value = op.attribute("value").expect("it is required");
            rewriter.replace(op, [rewriter.constant(value)?])
        })
        .pattern("tl.transpose", |op, operands, rewriter| {
            generate(op, rewriter, |builder, [row, column]| {
                element(builder, operands.operand("input"), [column, row])
            })
        })
        .pattern("tl.add", |op, operands, rewriter| {
            generate(op, rewriter, |builder, at| {
                combine(builder, "arith.addf", operands, at, at)
            })
        })
        .pattern("tl.mul", |op, operands, rewriter| {
            generate(op, rewriter, |builder, at| {
                combine(builder, "arith.mulf", operands, at, at)
            })
        })
        .pattern("tl.matmul", matmul)
        .pattern("tl.print", print)
        .pattern("tl.func", function)
        .pattern("tl.return", |op, operands, rewriter| {
            rewriter
                .op("func.return")
                .operands(operands.operands())
                .build()?;
            rewriter.erase(op)
        });
    let pass = Pass::new(
        "tl-lower",
        "Lowers tl to stock dialects",
        move |root, _options| Ok(root.apply_full(&conversion)?),
    );
    ["arith", "func", "scf", "tensor", "vector"]
        .into_iter()
        .fold(pass, Pass::depends_on)
}

/// Replaces an op by the matrix that has `compute`'s value at each position.
fn generate<'a>(
    op: OperationView<'a>,
    rewriter: ConversionRewriter<'a>,
    compute: impl FnOnce(Builder<'a>, Position<'a>) -> Result<ValueView<'a>>,
) -> Result<()> {
    let matrix = rewriter
        .op("tensor.generate")
        .results([op.result(0).r#type()])
        .region(
            [rewriter.context().parse_type("index")?; 2],
            |builder, block| {
                let value = compute(builder, [block.argument(0), block.argument(1)])?;
                builder
                    .op("tensor.yield")
                    .operands([value])
                    .build()
                    .map(drop)
            },
        )
        .build_value()?;
    rewriter.replace(op, [matrix])
}

fn element<'a>(
    builder: Builder<'a>,
    matrix: ValueView<'a>,
    at: Position<'a>,
) -> Result<ValueView<'a>> {
    builder
        .op("tensor.extract")
        .operands([matrix])
        .operands(at)
        .build_value()
}

/// Applies a scalar op to one element of each operand.
fn combine<'a>(
    builder: Builder<'a>,
    op: &str,
    operands: Adaptor<'a>,
    left: Position<'a>,
    right: Position<'a>,
) -> Result<ValueView<'a>> {
    let lhs = element(builder, operands.operand("lhs"), left)?;
    let rhs = element(builder, operands.operand("rhs"), right)?;
    builder.op(op).operands([lhs, rhs]).build_value()
}

/// Builds a loop from 0 to `count`. `body` takes the counter and the carried
/// value, if there is one, and gives the next.
fn repeat<'a>(
    builder: Builder<'a>,
    count: i64,
    initial: Option<ValueView<'a>>,
    body: impl FnOnce(ValueView<'a>, Option<ValueView<'a>>) -> Result<Option<ValueView<'a>>>,
) -> Result<OperationView<'a>> {
    let bounds = [builder.index(0)?, builder.index(count)?, builder.index(1)?];
    let carried = initial.map(ValueView::r#type);
    builder
        .op("scf.for")
        .operands(bounds)
        .operands(initial)
        .results(carried)
        .region(
            [bounds[0].r#type()].into_iter().chain(carried),
            |builder, block| {
                let next = body(block.argument(0), block.arguments().nth(1))?;
                builder.op("scf.yield").operands(next).build().map(drop)
            },
        )
        .build()
}

fn known_shape(matrix: ValueView) -> Result<[i64; 2]> {
    shape_of(matrix).ok_or_else(|| Error::new("shapes must be inferred first"))
}

fn matmul<'a>(
    op: OperationView<'a>,
    operands: Adaptor<'a>,
    rewriter: ConversionRewriter<'a>,
) -> Result<()> {
    let [_, inner] = known_shape(operands.operand("lhs"))?;
    generate(op, rewriter, |builder, [row, column]| {
        let zero = builder.constant(builder.context().parse_attribute("0.0 : f64")?)?;
        let sum = repeat(builder, inner, Some(zero), |k, sum| {
            let term = combine(builder, "arith.mulf", operands, [row, k], [k, column])?;
            builder
                .op("arith.addf")
                .operands(sum)
                .operands([term])
                .build_value()
                .map(Some)
        })?;
        Ok(sum.result(0))
    })
}

fn print<'a>(
    op: OperationView<'a>,
    operands: Adaptor<'a>,
    rewriter: ConversionRewriter<'a>,
) -> Result<()> {
    let (builder, matrix) = (**rewriter, operands.operand("input"));
    let [rows, columns] = known_shape(matrix)?;
    let bare = builder
        .context()
        .parse_attribute("#vector.punctuation<no_punctuation>")?;
    let text = |text| {
        builder
            .op("vector.print")
            .attribute(
                "stringLiteral",
                StringAttribute::new(builder.context(), text),
            )
            .build()
    };
    repeat(builder, rows, None, |row, _| {
        text("[")?;
        repeat(builder, columns, None, |column, _| {
            text(" ")?;
            let value = element(builder, matrix, [row, column])?;
            builder
                .op("vector.print")
                .operands([value])
                .attribute("punctuation", bare)
                .build()
                .map(|_| None)
        })?;
        text(" ]\n").map(|_| None)
    })?;
    rewriter.erase(op)
}

fn function<'a>(
    op: OperationView<'a>,
    _: Adaptor<'a>,
    rewriter: ConversionRewriter<'a>,
) -> Result<()> {
    let mut lowered = rewriter.op("func.func").empty_region();
    for name in ["sym_name", "function_type"] {
        lowered = lowered.attribute(name, op.attribute(name).expect("every function has it"));
    }
    rewriter.move_region(op.region("body"), lowered.build()?.region(0))?;
    rewriter.erase(op)
}
