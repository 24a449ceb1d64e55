// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Twins of `cf` and `scf` ops.

use mlir_graft::{
    Bounds, Branch, Comparison, Constants, Edge, Op, OperationView, Point, RegionBranch,
    RegionTerminator, Selection, Speculatability, Trait, ValueView, attributes,
    types::{ANY, I1, SIGNLESS_INTEGER_OR_INDEX as COUNTER},
};

pub fn ops() -> Vec<Op> {
    vec![
        br(),
        cond_br(),
        yielding("scf.yield"),
        yielding("linalg.yield"),
        r#if(),
        r#for(),
        r#while(),
        condition(),
    ]
}

fn terminator(name: &str) -> Op {
    Op::new(name).traits([Trait::Terminator]).pure()
}

fn br() -> Op {
    terminator("cf.br")
        .variadic_operand("destOperands", ANY)
        .successor("dest")
        .format("$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict")
        .branch(Branch::new())
}

fn cond_br() -> Op {
    let branch = Branch::new()
        .successor_operands(|_, successor| Selection::Part(["true", "false"][successor]))
        .taken_successor(|_, constants| taken(constants));
    terminator("cf.cond_br")
        .operand("cond", I1)
        .variadic_operand("true", ANY)
        .variadic_operand("false", ANY)
        .optional_attribute("branch_weights", attributes::DENSE_I32_ARRAY)
        .successor("trueDest")
        .successor("falseDest")
        .traits([Trait::AttrSizedOperandSegments])
        .branch(branch)
        .weighted_branch()
}

/// Which of two ways `cond` chooses, the first being for true.
fn taken(constants: Constants) -> Option<usize> {
    constants.bool("cond").map(|cond| usize::from(!cond))
}

fn allowed(ways: [Edge; 2], constants: Constants) -> Vec<Edge> {
    taken(constants).map_or(ways.to_vec(), |way| vec![ways[way]])
}

fn yielding(name: &str) -> Op {
    terminator(name)
        .variadic_operand("values", ANY)
        .traits([Trait::ReturnLike])
}

fn structured(name: &str) -> Op {
    Op::new(name)
        .variadic_result("results", ANY)
        .traits([Trait::SingleBlock])
        .recursive_memory_effects()
}

fn with_block(op: Op, region: &str) -> Op {
    op.region(region).block_count(region, 1..=1)
}

fn r#if() -> Op {
    fn arms(op: OperationView) -> [Edge; 2] {
        [
            Edge::region(0),
            op.region("else")
                .entry_block()
                .map_or(Edge::PARENT, |_| Edge::region(1)),
        ]
    }

    let flow = RegionBranch::new(|op, source| match source {
        Point::Parent => arms(op).to_vec(),
        Point::Region(_) => vec![Edge::PARENT],
    })
    .entry_successors(|op, constants| allowed(arms(op), constants))
    .invocation_bounds(|_, constants, region| {
        0..=usize::from(taken(constants).is_none_or(|way| way == region))
    });
    with_block(structured("scf.if"), "then")
        .region("else")
        .operand("cond", I1)
        .traits([Trait::NoRegionArguments])
        .speculatability(Speculatability::RecursivelySpeculatable)
        .region_branch(flow)
}

fn r#for() -> Op {
    let flow = RegionBranch::new(|_, _| vec![Edge::region(0).setting(1..), Edge::PARENT])
        .entry_operands(|_, _| Selection::Part("inits"));
    with_block(structured("scf.for"), "body")
        .operand("lower", COUNTER)
        .operand("upper", COUNTER)
        .operand("step", COUNTER)
        .variadic_operand("inits", ANY)
        .attribute("unsignedCmp", attributes::UNIT)
        .all_types_match(["lower", "upper", "step"])
        .traits([Trait::AutomaticAllocationScope])
        .region_branch(flow)
        .loop_like_with(|op, this| {
            if let Some(counter) = op
                .region("body")
                .entry_block()
                .and_then(|body| body.arguments().next())
            {
                this.induction_variable(
                    counter,
                    op.operand("lower"),
                    op.operand("upper"),
                    op.operand("step"),
                );
            }
            this.inits(Selection::Part("inits"))
                .iteration_arguments(0, 1..)
                .yielded_values(0, ..)
                .results(..);
        })
        .speculatability_with(|op| match op.operand("step").constant_int() {
            Some(1) => Speculatability::RecursivelySpeculatable,
            _ => Speculatability::NotSpeculatable,
        })
        .bound_index(bound_in_for)
}

fn bound_in_for<'a>(op: OperationView<'a>, value: ValueView<'a>, bounds: Bounds<'a>) {
    let body = op.region("body").entry_block().expect("it has one block");
    if value == body.argument(0) {
        bounds.add(
            Comparison::GreaterOrEqual,
            bounds.index(op.operand("lower")),
        );
        bounds.add(Comparison::Less, bounds.index(op.operand("upper")));
        return;
    }
    let mut carried = body.arguments().skip(1).zip(op.results());
    if let Some(index) = carried.position(|(argument, result)| value == argument || value == result)
        && let Some(exit) = body.terminator()
        && bounds.prove(
            exit.operand(index),
            Comparison::Equal,
            body.argument(index + 1),
        )
        && let Some(init) = op.operands_of("inits").nth(index)
    {
        bounds.add(Comparison::Equal, bounds.index(init));
    }
}

fn r#while() -> Op {
    let flow = RegionBranch::new(|_, source| match source {
        Point::Region(0) => vec![Edge::PARENT, Edge::region(1)],
        _ => vec![Edge::region(0)],
    })
    .entry_operands(|_, _| Selection::Part("inits"));
    ["before", "after"]
        .into_iter()
        .fold(structured("scf.while"), with_block)
        .variadic_operand("inits", ANY)
        .region_branch(flow)
        .loop_like_with(|_, this| {
            this.inits(Selection::Part("inits"))
                .iteration_arguments(0, ..)
                .yielded_values(1, ..);
        })
}

fn condition() -> Op {
    let flow = RegionTerminator::new()
        .successor_operands(|_, _| Selection::Part("values"))
        .successors(|_, constants| allowed([Edge::region(1), Edge::PARENT], constants));
    terminator("scf.condition")
        .operand("cond", I1)
        .variadic_operand("values", ANY)
        .region_terminator(flow)
}
