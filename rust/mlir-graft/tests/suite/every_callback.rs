// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Programs and ops under which stock code reaches each callback.

mod panics;
mod wrong_answers;

use crate::{
    interfaces::{buffer_deallocation as deallocation, memory_space_cast as spaces},
    support::*,
    tablegen::{WEIGH, WRAP, shop, using},
};

const ON_TENSOR: &str = r#"
    func.func @f(%t: tensor<?xf32>, %i: index) -> (index, f32) {
      %c0 = arith.constant 0 : index
      %r = "t.op"(%t) {tag} : (tensor<?xf32>) -> tensor<?xf32>
      %d = tensor.dim %r, %c0 : tensor<?xf32>
      %x = tensor.extract %r[%i] : tensor<?xf32>
      return %d, %x : index, f32
    }"#;

const ON_INDEX: &str = r#"
    func.func @f() -> index {
      %c1 = arith.constant 1 : index
      %r = "t.op"(%c1) : (index) -> index
      return %r : index
    }"#;

/// `buffer-deallocation-simplification` asks where `%r` comes from.
const ON_BUFFER: &str = r#"
    func.func @f(%owned: i1) -> i1 {
      %m = memref.alloc() : memref<4xi8>
      %r = "t.op"(%m) : (memref<4xi8>) -> memref<4xi8>
      %kept = bufferization.dealloc (%m : memref<4xi8>) if (%owned) retain (%r : memref<4xi8>)
      return %kept : i1
    }"#;

/// `promote-buffers-to-stack` asks for the layout of `!t.word`.
const ON_WORDS: &str = "func.func @f() { %m = memref.alloc() : memref<4x!t.word>  return }";

fn word() -> Kind {
    Kind::new("word").role(TypeRole::MemRefElement)
}

const ON_SLOT: &str = r#"
    func.func @f(%cond: i1, %x: i32) -> i32 {
      %p = "t.var"() : () -> index
      "t.touch"(%p) : (index) -> ()
      cf.cond_br %cond, ^store, ^exit
    ^store:
      "t.set"(%p, %x) : (index, i32) -> ()
      cf.br ^exit
    ^exit:
      %y = "t.get"(%p) : (index) -> i32
      return %y : i32
    }"#;

fn op() -> Op {
    unary("op")
}

fn slots(op: OperationView) -> Result<Vec<Allocated>> {
    let word = op.context().parse_type("i32")?;
    Ok(vec![
        Allocated::new(op.result(0), word).elements([(Attribute::unit(op.context()), word)]),
    ])
}

/// `payload` beside a script that applies `step` to `%op`, its `t.op`.
fn script(payload: &str, step: &str) -> String {
    format!(
        r#"module attributes {{transform.with_named_sequence}} {{
             {payload}
             transform.named_sequence @__transform_main(%root: !transform.any_op) {{
               %op = transform.structured.match ops{{["t.op"]}} in %root : (!transform.any_op) -> !transform.any_op
               {step}
               transform.yield
             }}
           }}"#
    )
}

const ON_JUMP: &str = r#"func.func @f() { %x = arith.constant true  "t.jump"(%x)[^next] : (i1) -> ()  ^next(%y: i1): return }"#;

const ON_SCOPE: &str = r#"func.func @f(%x: i1) -> i1 {
                     %r = "t.scope"() ({ "t.end"(%x) : (i1) -> () }) : () -> i1
                     return %r : i1
                   }"#;

fn whole<'a>(op: OperationView<'a>, builder: Builder<'a>) -> Result<Tile<'a>> {
    builder.whole(op.operand(0))
}
fn clone<'a>(
    op: OperationView<'a>,
    builder: Builder<'a>,
    tile: Tile<'a>,
) -> Result<Option<Tiled<'a>>> {
    let slice = builder.slice(op.operand(0), &tile)?;
    Ok(Some(
        builder.clone_op(op, [slice], [slice.r#type()])?.into(),
    ))
}

const TILE: &str = "%t, %l = transform.structured.tile_using_forall %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)";

fn store() -> PromotableAccess {
    PromotableAccess::new(
        |_, _| Access {
            loads: false,
            stores: true,
        },
        |_, _| true,
    )
}

fn slot_ops(
    allocation: PromotableAllocation,
    access: PromotableAccess,
    user: PromotableUser,
) -> [Op; 4] {
    [
        Op::new("var")
            .result("pointer", ANY)
            .promotable_allocation(allocation),
        Op::new("set")
            .variadic_operand("inputs", ANY)
            .promotable_access(access),
        Op::new("touch")
            .operand("pointer", ANY)
            .promotable_user(user),
        crate::interfaces::mem2reg::get(),
    ]
}

fn branching(branch: Branch) -> [Op; 1] {
    [Op::new("jump")
        .operand("input", ANY)
        .successor("next")
        .traits([Trait::Terminator])
        .branch(branch)]
}

fn once() -> RegionBranch {
    RegionBranch::new(|_, source| {
        vec![if source == Point::Parent {
            Edge::region(0)
        } else {
            Edge::PARENT
        }]
    })
}

fn scope_ops(flow: RegionBranch, exit: RegionTerminator) -> [Op; 2] {
    [
        Op::new("scope")
            .result("output", ANY)
            .region("body")
            .region_branch(flow),
        Op::new("end")
            .operand("input", ANY)
            .traits([Trait::Terminator])
            .region_terminator(exit),
    ]
}

const ON_CHAIN: &str = r#"
    func.func @f(%t: tensor<8xf32>) -> tensor<8xf32> {
      %a = "t.producer"(%t) : (tensor<8xf32>) -> tensor<8xf32>
      %b = "t.op"(%a) : (tensor<8xf32>) -> tensor<8xf32>
      return %b : tensor<8xf32>
    }"#;

const FUSE: &str = "%t, %l = transform.structured.fuse %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)";

fn chain_ops(producer: Tiling) -> Vec<Op> {
    vec![
        unary("producer").destination("input").tiling(producer),
        op().destination("input")
            .tiling(Tiling::new(|_| 1, whole, clone)),
    ]
}

/// `remove-dead-values` gives this function another type.
const ON_FUNCTION: &str = r#"
    "t.op"() <{sym_name = "p", sym_visibility = "private", function_type = tuple<i1>}> ({
    ^entry(%unused: i1):
      llvm.unreachable
    }) : () -> ()"#;

fn takes_a_flag<'a>(op: OperationView<'a>, _: Type<'a>) -> Result<Signature<'a>> {
    Ok(Signature {
        inputs: vec![op.context().parse_type("i1")?],
        results: vec![],
    })
}

const ON_UNEQUAL_CALL: &str = r#"
    func.func private @id(%x: i32) -> i32 { return %x : i32 }
    func.func @f(%x: i8) -> i32 {
      %y = "t.op"(%x) <{callee = @id}> : (i8) -> i32
      return %y : i32
    }"#;

fn converting_calls(inliner: Inliner) -> Dialect {
    let call = op().attribute("callee", attributes::FLAT_SYMBOL_REF);
    dialect([call.call(Call::new().compatible_if(|_, _, _| true))]).inliner(inliner)
}

const ON_INSERTION: &str = r#"
    func.func @f(%part: tensor<2xf32>, %whole: tensor<8xf32>) {
      %a = "t.op"(%part, %whole) : (tensor<2xf32>, tensor<8xf32>) -> tensor<8xf32>
      %b = "t.op"(%part, %a) : (tensor<2xf32>, tensor<8xf32>) -> tensor<8xf32>
      return
    }"#;

fn inserting(subset: Subset) -> Dialect {
    dialect([op().operand("whole", ANY).pure().subset_insertion(subset)])
}

fn ask_subset(module: &mut Module) -> Result<()> {
    let ops = find_all(module, "t.op");
    ops[0].subset_slice()?;
    ops[0].compare_subsets(ops[1])?;
    ops[0]
        .build_subset_extraction(module.before(ops[0])?.builder())
        .map(drop)
}

type Ask = fn(Type) -> Result<()>;

/// Asks about `!t.word`, whose definition is `kind`.
fn ask_word(kind: Kind, ask: Ask) -> Result<()> {
    ask(host(dialect([]).type_kind(kind))
        .context
        .parse_type("!t.word")?)
}

/// A context with `dialect`, and the stock ones that callbacks here build ops of.
fn host(dialect: Dialect) -> Host {
    Host::with_dialect(
        &["cf", "memref", "transform", "ub"]
            .into_iter()
            .fold(dialect, Dialect::depends_on),
    )
}

fn has_located_error(diagnostics: &str) -> bool {
    diagnostics
        .lines()
        .any(|line| line.starts_with("Error") && !line.contains("loc(unknown)"))
}
