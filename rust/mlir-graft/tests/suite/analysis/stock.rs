// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{
    interfaces::call::{PROGRAM, direct, guarded},
    support::*,
};

const DIAMOND: &str = "
    func.func @f(%c: i1, %x: i32) -> i32 attributes {f} {
      %a = arith.addi %x, %x {a} : i32
      cf.cond_br %c, ^left, ^right
    ^left:
      %b = arith.muli %a, %a {b} : i32
      cf.br ^exit(%b : i32) {jump}
    ^right:
      cf.br ^exit(%x : i32)
    ^exit(%r: i32):
      return {exit} %r : i32
    }";

#[test]
fn dominance_liveness_and_slices() -> Result<()> {
    let host = Host::new();
    let (module, other) = (host.parse(DIAMOND), host.parse(DIAMOND));
    let analyses = Analyses::new(module.view())?;
    let [a, b, jump, last] = ["a", "b", "jump", "exit"].map(|mark| marked(module.view(), mark));
    let [entry, left, right, exit] = blocks_of(module.view(), "f");

    assert!(analyses.dominates(a, last)? && !analyses.dominates(b, last)?);
    assert!(analyses.post_dominates(last, a)? && !analyses.post_dominates(b, a)?);
    assert!(analyses.block_dominates(entry, left)? && !analyses.block_dominates(left, entry)?);
    assert!(analyses.block_post_dominates(exit, left)?);
    assert!(!analyses.block_post_dominates(left, exit)?);
    assert!(analyses.value_dominates(a.result(0), b)?);
    assert!(!analyses.value_dominates(a.result(0), a)?);
    assert_eq!(analyses.immediate_dominator(exit)?, Some(entry));
    assert_eq!(analyses.immediate_dominator(entry)?, None);
    assert_eq!(analyses.immediate_post_dominator(entry)?, Some(exit));

    assert_eq!(analyses.live_in(right)?, [a.operand(0)]);
    assert_eq!(analyses.live_out(entry)?, [a.operand(0), a.result(0)]);
    assert!(analyses.is_dead_after(a.result(0), b)? && !analyses.is_dead_after(a.result(0), a)?);

    assert_eq!(analyses.backward_slice(jump)?, [a, b]);
    assert_eq!(analyses.forward_slice(a)?, [b, jump]);

    let outside = marked(other.view(), "a");
    refusal(analyses.dominates(a, outside), ErrorKind::InvalidArgument);
    Ok(())
}

#[test]
fn aliases_and_accesses() -> Result<()> {
    let host = Host::new();
    let module = host.parse(
        "func.func @f(%p: memref<i32>, %q: memref<i32>) attributes {f} {
           %own = memref.alloca() {own} : memref<i32>
           %x = memref.load %p[] {load} : memref<i32>
           memref.store %x, %own[] {store} : memref<i32>
           return
         }",
    );
    let analyses = Analyses::new(module.view())?;
    let [own, load, store] = ["own", "load", "store"].map(|mark| marked(module.view(), mark));
    let [body] = blocks_of(module.view(), "f");
    let (p, q, own) = (body.argument(0), body.argument(1), own.result(0));
    assert_eq!(analyses.alias(p, q)?, Aliasing::MayAlias);
    assert_eq!(analyses.alias(p, own)?, Aliasing::NoAlias);
    assert_eq!(analyses.alias(own, own)?, Aliasing::MustAlias);
    for (op, buffer, may_read, may_write) in [
        (load, q, true, false),
        (store, own, false, true),
        (store, p, false, false),
    ] {
        assert_eq!(
            analyses.access(op, buffer)?,
            BufferAccess {
                may_read,
                may_write
            }
        );
    }
    Ok(())
}

#[test]
fn the_call_graph_has_groups() -> Result<()> {
    let host = Host::new();
    let module = host.parse(
        "func.func @main() attributes {main} { call @ping() {start} : () -> () return }
         func.func private @ping() attributes {ping} { call @pong() : () -> () return }
         func.func private @pong() attributes {pong} { call @ping() {back} : () -> () return }",
    );
    let analyses = Analyses::new(module.view())?;
    let [main, ping, pong, start, back] =
        ["main", "ping", "pong", "start", "back"].map(|mark| marked(module.view(), mark));
    let groups = analyses.callables()?;
    assert!(groups == [vec![ping, pong], vec![main]] || groups == [vec![pong, ping], vec![main]]);
    assert_eq!(analyses.callee(start)?, Some(ping));
    assert_eq!(analyses.calls_in(main)?, [start]);
    assert_eq!(analyses.calls_to(ping)?, [start, back]);
    assert!(analyses.has_unknown_callers(main)? && !analyses.has_unknown_callers(ping)?);
    assert!(analyses.is_recursive(ping)? && !analyses.is_recursive(main)?);
    refusal(analyses.callee(main), ErrorKind::Unsupported);
    Ok(())
}

#[test]
fn constants_cross_a_forwarded_call_outside_a_pass() -> Result<()> {
    let host = Host::with([direct(guarded())]);
    let module = host.parse(PROGRAM);
    let (analyses, call) = (Analyses::new(module.view())?, find(&module, "t.call"));
    assert_eq!(analyses.constant(call.result(0))?, None);
    assert_eq!(
        analyses.constant(call.result(1))?,
        Some(host.attribute("7 : i32"))
    );
    assert_eq!(analyses.calls_to(find(&module, "func.func"))?, [call]);
    Ok(())
}

#[test]
fn ranges_and_reachability() -> Result<()> {
    let host = Host::new();
    let module = host.parse(
        "func.func @f(%x: i8, %y: f32) -> i32 attributes {f} {
           %wide = arith.extui %x {wide} : i8 to i32
           %yes = arith.constant true
           cf.cond_br %yes, ^taken, ^dead
         ^taken:
           return %wide : i32
         ^dead:
           return %wide : i32
         }",
    );
    let analyses = Analyses::new(module.view())?;
    let [entry, taken, dead] = blocks_of(module.view(), "f");
    let wide = marked(module.view(), "wide");
    assert!(analyses.is_reachable(taken)? && !analyses.is_reachable(dead)?);
    assert_eq!(
        analyses.range(wide.result(0))?.unwrap().signed(),
        Some(0..=255)
    );
    assert!(analyses.range(entry.argument(1))?.is_none());
    assert!(Analyses::new(wide)?.constant(wide.result(0)).is_err());
    Ok(())
}
