// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The benchmark dialect as an opt tool. `../cpp/Bench.td` is its model.

#![forbid(unsafe_code)]

mod convert;
mod dataflow;

use mlir_graft::{
    Builder, Call, Constants, Dialect, Fold, Inliner, InterfaceDefinition, Op, OperationView, Pass,
    Result, Rewriter, Size, ValueView, attributes,
    melior::{
        dialect::DialectRegistry,
        ir::{Attribute, AttributeLike, Type, attribute::IntegerAttribute, r#type::IntegerType},
    },
    op,
    types::{ANY, I64, ranked_tensor_of},
};
use std::{hint::black_box, process::ExitCode};

fn constant() -> Op {
    Op::new("constant")
        .attribute("value", attributes::I64)
        .result("result", I64)
        .format("$value attr-dict")
        .pure()
        .constant_value("value")
}

fn materialize<'a>(
    builder: Builder<'a>,
    value: Attribute<'a>,
    r#type: Type<'a>,
) -> Result<Option<ValueView<'a>>> {
    if !value.is_integer()
        || !IntegerType::try_from(r#type).is_ok_and(|integer| integer.width() == 64)
    {
        return Ok(None);
    }
    Ok(Some(
        builder
            .op("bench.constant")
            .attribute("value", value)
            .results([r#type])
            .build()?
            .result(0),
    ))
}

trait Costed: Send + Sync {
    fn cycles(&self, op: OperationView) -> i64;
}
mlir_graft::interface!(Costed: "bench.Costed" for ops);

struct Cycles<const COUNT: i64>;

impl<const COUNT: i64> Costed for Cycles<COUNT> {
    fn cycles(&self, _: OperationView) -> i64 {
        COUNT
    }
}

/// How often a pass asks each op, so that its walk does not count.
const REPEATS: usize = 256;

fn report<'a>(
    root: OperationView<'a>,
    rewriter: Rewriter<'a>,
    name: &str,
    total: i64,
) -> Result<()> {
    let total = IntegerAttribute::new(IntegerType::new(root.context(), 64).into(), total);
    rewriter.set_attribute(root, name, total)
}

fn sum_costs<'a>(root: OperationView<'a>, rewriter: Rewriter<'a>) -> Result<()> {
    let mut total = 0;
    for op in root.walk() {
        for _ in 0..REPEATS {
            if let Some(costed) = op.interface::<dyn Costed>()? {
                total += costed.cycles(op);
            }
        }
    }
    report(root, rewriter, "bench.cycles", total)
}

#[op("bench.add", format = "$lhs `,` $rhs attr-dict", traits(Commutative))]
struct Add {
    #[operand(I64)]
    lhs: Value,
    #[operand(I64)]
    rhs: Value,
    #[result(I64)]
    result: Value,
}

/// Reads three values of each op again and again, and counts the times that they all differ.
fn count_distinct<'a, V: Copy>(
    ops: impl Iterator<Item = V>,
    read: impl Fn(V) -> [ValueView<'a>; 3],
) -> i64 {
    let mut total = 0;
    for op in ops {
        for _ in 0..REPEATS {
            let [lhs, rhs, result] = read(black_box(op));
            total += i64::from(lhs != rhs && lhs != result && rhs != result);
        }
    }
    total
}

fn read_by_position<'a>(root: OperationView<'a>, rewriter: Rewriter<'a>) -> Result<()> {
    let sums = root.walk().filter(|op| op.is(Add::NAME));
    let total = count_distinct(sums, |op| [op.operand(0), op.operand(1), op.result(0)]);
    report(root, rewriter, "bench.distinct", total)
}

fn read_typed<'a>(root: OperationView<'a>, rewriter: Rewriter<'a>) -> Result<()> {
    let sums = root.walk().filter_map(|op| op.cast::<Add>());
    let total = count_distinct(sums, |op| [op.lhs(), op.rhs(), op.result()]);
    report(root, rewriter, "bench.distinct", total)
}

fn sum(like: ValueView, lhs: i64, rhs: i64) -> Attribute {
    IntegerAttribute::new(like.r#type(), lhs.wrapping_add(rhs)).into()
}

fn fold_add<'a>(op: OperationView<'a>, constants: Constants<'a>) -> Result<Fold<'a>> {
    Ok(match constants.int(1) {
        None => Fold::Declined,
        Some(0) => Fold::value(op.operand(0)),
        Some(rhs) => constants.int(0).map_or(Fold::Declined, |lhs| {
            Fold::constant(sum(op.result(0), lhs, rhs))
        }),
    })
}

/// Changes `(x + a) + b` in place to `x + (a + b)`.
fn join_constants<'a>(op: OperationView<'a>, rewriter: Rewriter<'a>) -> Result<()> {
    let lhs = op.operand(0);
    if let Some(inner) = lhs.defining_op()
        && inner.is("bench.add")
        && let Some(second) = op.operand(1).constant_int()
        && let Some(first) = inner.operand(1).constant_int()
        && let Some(both) = materialize(*rewriter, sum(lhs, first, second), lhs.r#type())?
    {
        rewriter.set_operand(op, 0, inner.operand(0))?;
        rewriter.set_operand(op, 1, both)?;
    }
    Ok(())
}

/// Its callbacks go by position, as those of the other languages do.
fn addition() -> Op {
    Add::define()
        .untyped()
        .implement::<dyn Costed>(Cycles::<1>)
        .pure()
        .folder(fold_add)
        .canonicalization(join_constants)
}

fn div() -> Op {
    Op::new("div")
        .operand("lhs", I64)
        .operand("rhs", I64)
        .result("result", I64)
        .format("$lhs `,` $rhs attr-dict")
        .implement::<dyn Costed>(Cycles::<20>)
        .no_memory_effect()
        .speculatable_if(|op| {
            op.operand(1)
                .constant_int()
                .is_some_and(|n| n != 0 && n != -1)
        })
        .folder(|op, constants| {
            Ok(if constants.int(1) == Some(1) {
                Fold::value(op.operand(0))
            } else {
                Fold::Declined
            })
        })
}

fn scale() -> Op {
    Op::new("scale")
        .operand("input", ranked_tensor_of(ANY))
        .attribute("factor", attributes::I64)
        .result("result", ranked_tensor_of(ANY))
        .all_types_match(["input", "result"])
        .format("$input `,` $factor attr-dict `:` type($input)")
        .pure()
        .reify_dimension(|op, builder, _, dimension| {
            builder.dim(op.operand(0), dimension).map(Size::Value)
        })
}

fn call() -> Op {
    Op::new("call")
        .attribute("callee", attributes::FLAT_SYMBOL_REF)
        .variadic_operand("arguments", ANY)
        .variadic_result("values", ANY)
        .format("$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $values)")
        .call(Call::new())
}

fn main() -> Result<ExitCode> {
    let registry = DialectRegistry::new();
    Dialect::new("bench")
        .depends_on("arith")
        .depends_on("tensor")
        .inliner(Inliner::new())
        .interface(InterfaceDefinition::of::<dyn Costed>())
        .materialize_constants(materialize)
        .ops([constant(), addition(), div(), scale(), call()])
        .register(&registry)?;
    Pass::new("bench-cost", "Sums the ops' costs", |root, _| {
        Ok(root.rewrite(sum_costs)?)
    })
    .register()?;
    Pass::new(
        "bench-access-position",
        "Reads parts by position",
        |root, _| Ok(root.rewrite(read_by_position)?),
    )
    .register()?;
    Pass::new(
        "bench-access-typed",
        "Reads parts by accessor",
        |root, _| Ok(root.rewrite(read_typed)?),
    )
    .register()?;
    convert::pass().register()?;
    dataflow::pass().register()?;
    Ok(mlir_graft::opt_main(&registry))
}
