// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Lowers `tl` to stock dialects, once shapes are known.

use crate::tl::{self, Matmul, MatmulAdaptor, Print, PrintAdaptor, shape_of};
use mlir_graft::{
    BlockView, Builder, ContextExt, Conversion, ConversionRewriter, Error, OperationView, Pass,
    Result, ValueView,
    dialects::{
        arith, func, scf, tensor,
        vector::{self, PrintPunctuation::NoPunctuation},
    },
    melior::ir::{
        Type,
        r#type::{FunctionType, IntegerType},
    },
};

type Position<'a> = [ValueView<'a>; 2];

pub fn pass() -> Pass {
    let conversion = Conversion::new()
        .legal(mlir_graft::ANY_OP)
        .illegal("tl")
        .lower::<tl::Literal>(|op, _, b| b.replace(*op, [b.constant(op.value())?]))
        .lower::<tl::Transpose>(|op, operands, b| {
            generate(*op, b, |[row, column]| {
                tensor::extract(b, operands.input(), [column, row])
            })
        })
        .lower::<tl::Add>(|op, operands, b| {
            generate(*op, b, |at| {
                let lhs = tensor::extract(b, operands.lhs(), at)?;
                arith::addf(b, lhs, tensor::extract(b, operands.rhs(), at)?)
            })
        })
        .lower::<tl::Mul>(|op, operands, b| {
            generate(*op, b, |at| {
                let lhs = tensor::extract(b, operands.lhs(), at)?;
                arith::mulf(b, lhs, tensor::extract(b, operands.rhs(), at)?)
            })
        })
        .lower::<Matmul>(matmul)
        .lower::<Print>(print)
        // Only `main` is left, and it returns an exit status, as C's does.
        .lower::<tl::Func>(|op, _, b| {
            let status = IntegerType::new(b.context(), 32).into();
            let lowered = func::func(
                b,
                op.sym_name(),
                FunctionType::new(b.context(), &[], &[status]),
            )?;
            b.move_region(op.body(), lowered.body())?;
            b.erase(*op)
        })
        .lower::<tl::Return>(|op, _, b| {
            let success = b.constant(b.context().parse_attribute("0 : i32")?)?;
            b.replace(*op, func::r#return(b, [success])?)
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
fn generate<'a, V: Into<ValueView<'a>>>(
    op: OperationView<'a>,
    b: ConversionRewriter<'a>,
    compute: impl FnOnce(Position<'a>) -> Result<V>,
) -> Result<()> {
    let indices = [Type::index(b.context()); 2];
    let matrix = tensor::generate(b, op.result(0).r#type(), [], indices, |b, block| {
        tensor::r#yield(b, compute([block.argument(0), block.argument(1)])?).map(drop)
    })?;
    b.replace(op, matrix)
}

/// Builds a loop from 0 to `count`. `body` takes the counter and the carried
/// value, if there is one, and gives the next.
fn repeat<'a>(
    b: Builder<'a>,
    count: i64,
    initial: Option<ValueView<'a>>,
    body: impl FnOnce(ValueView<'a>, Option<ValueView<'a>>) -> Result<Option<ValueView<'a>>>,
) -> Result<scf::For<'a>> {
    let (from, to, step) = (b.index(0)?, b.index(count)?, b.index(1)?);
    let carried = initial.map(ValueView::r#type);
    let arguments = [from.r#type()].into_iter().chain(carried);
    let fill = |b, block: BlockView<'a>| {
        scf::r#yield(b, body(block.argument(0), block.arguments().nth(1))?).map(drop)
    };
    scf::r#for(b, carried, from, to, step, initial, arguments, fill)
}

fn known_shape(matrix: ValueView) -> Result<[i64; 2]> {
    shape_of(matrix).ok_or_else(|| Error::new("shapes must be inferred first"))
}

fn matmul<'a>(
    op: Matmul<'a>,
    operands: MatmulAdaptor<'a>,
    b: ConversionRewriter<'a>,
) -> Result<()> {
    let [_, inner] = known_shape(operands.lhs())?;
    generate(*op, b, |[row, column]| {
        let zero = b.constant(b.context().parse_attribute("0.0 : f64")?)?;
        let sum = repeat(**b, inner, Some(zero), |k, sum| {
            let lhs = tensor::extract(b, operands.lhs(), [row, k])?;
            let term = arith::mulf(b, lhs, tensor::extract(b, operands.rhs(), [k, column])?)?;
            let next = arith::addf(b, sum.expect("it is carried"), term)?;
            Ok(Some(next.result()))
        })?;
        Ok(sum.result(0))
    })
}

fn print<'a>(op: Print<'a>, operands: PrintAdaptor<'a>, b: ConversionRewriter<'a>) -> Result<()> {
    let [rows, columns] = known_shape(operands.input())?;
    let text = |text| vector::Print::builder(b).string_literal(text).build();
    repeat(**b, rows, None, |row, _| {
        text("[")?;
        repeat(**b, columns, None, |column, _| {
            text(" ")?;
            let value = tensor::extract(b, operands.input(), [row, column])?;
            let bare = vector::Print::builder(b).punctuation(NoPunctuation);
            bare.source(value.result()).build().map(|_| None)
        })?;
        text(" ]\n").map(|_| None)
    })?;
    b.erase(*op)
}
