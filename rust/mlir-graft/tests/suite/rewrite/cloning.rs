// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

const SOURCE: &str = "
    func.func @f(%x: i32, %y: i32) -> i32 attributes {f} {
      %sum = arith.addi %x, %x {sum} : i32
      %idle = arith.muli %sum, %y {idle} : i32
      cf.br ^exit {jump}
    ^exit:
      return %sum : i32
    }";

#[test]
fn a_copy_uses_what_is_mapped() {
    let host = Host::new();
    let mut module = host.parse(SOURCE);
    host.expect(module.view_mut().rewrite(|root, rewriter| {
        let [sum, idle, jump] = ["sum", "idle", "jump"].map(|mark| marked(root, mark));
        let (x, y) = (sum.operand(0), idle.operand(1));
        let mut mapping = Mapping::new();
        mapping.set_value(x, y)?;
        rewriter.point_after(idle)?;
        let first = rewriter.clone_with(sum, &mut mapping)?;
        let second = rewriter.clone_with(idle, &mut mapping)?;
        assert!(first.operands().eq([y, y]) && second.operands().eq([first.result(0), y]));
        assert_eq!(
            (mapping.operation(sum), mapping.operation(jump)),
            (Some(first), None)
        );
        assert_eq!(mapping.value(idle.result(0)), Some(second.result(0)));

        let spin = rewriter.append_block(marked(root, "f").region(0), &[])?;
        mapping.set_block(jump.successor(0), spin)?;
        rewriter.clone_with(jump, &mut mapping)?;
        assert_eq!(spin.successors(), [spin]);
        Ok(())
    }));
    host.expect(module.verify());
}

#[test]
fn a_copy_does_not_bring_back_what_is_erased() {
    let host = Host::new();
    let mut module = host.parse(SOURCE);
    host.expect(module.view_mut().rewrite(|root, rewriter| {
        let [f, idle] = ["f", "idle"].map(|mark| marked(root, mark));
        let holder = rewriter.op("builtin.module").empty_region().build()?;
        let mapping = &mut Mapping::new();
        rewriter.erase(idle)?;
        refusal(rewriter.clone_with(f, mapping), ErrorKind::Stale);
        refusal(
            rewriter.clone_region(f.region(0), holder.region(0), mapping),
            ErrorKind::Stale,
        );
        rewriter.erase(holder)?;
        // An erased op itself is copied on purpose.
        rewriter.point_after(idle)?;
        rewriter.clone_with(idle, mapping).map(drop)
    }));
    assert_eq!(text(&module).matches("arith.muli").count(), 1);
}

#[test]
fn a_region_is_copied_without_its_mapped_arguments() {
    let host = Host::new();
    let mut module = host.parse(SOURCE);
    host.expect(module.view_mut().rewrite(|root, rewriter| {
        let body = marked(root, "f").region(0);
        let [entry, exit] = blocks_of(root, "f");
        let holder = rewriter.op("builtin.module").empty_region().build()?;
        let mut mapping = Mapping::new();
        mapping.set_value(entry.argument(0), entry.argument(1))?;
        rewriter.clone_region(body, holder.region(0), &mut mapping)?;
        let copy = mapping.block(entry).unwrap();
        assert_eq!(copy.arguments().len(), 1);
        assert_eq!(copy.successors(), [mapping.block(exit).unwrap()]);
        rewriter.erase(holder)
    }));
    assert_eq!(text(&module), stock_opt(SOURCE, &[]));
}

#[test]
fn a_copy_of_a_module_outlives_it() {
    let host = Host::new();
    let copy = host.expect(host.parse(SOURCE).try_clone());
    assert_eq!(text(&copy), stock_opt(SOURCE, &[]));
}

#[test]
fn a_function_moves_to_another_module() {
    let host = Host::new();
    let (mut from, mut to) = (host.parse(SOURCE), host.parse(""));
    host.expect(to.view_mut().rewrite(|_, rewriter| {
        from.view_mut().rewrite(|root, source| {
            let (function, mut mapping) = (marked(root, "f"), Mapping::new());
            let moved = rewriter.take_op(source, function, &mut mapping)?;
            assert_eq!(moved.symbol_name()?, function.symbol_name()?);
            assert_eq!(mapping.operation(function), Some(moved));
            Ok(())
        })
    }));
    assert_eq!(from.view().walk().count(), 1);
    drop(from);
    assert_eq!(text(&to), stock_opt(SOURCE, &[]));
}

#[test]
fn no_module_gets_to_use_another() {
    let (host, stranger) = (Host::new(), Host::new());
    let (mut from, mut to) = (host.parse(SOURCE), host.parse(SOURCE));
    let (before, foreign) = (text(&to), stranger.parse(SOURCE));
    host.expect(to.view_mut().rewrite(|own, rewriter| {
        let (place, foreign) = (marked(own, "idle"), marked(foreign.view(), "f"));
        rewriter.point_before(place)?;
        from.view_mut().rewrite(|root, source| {
            let mapping = &mut Mapping::new();
            for outcome in [
                rewriter.clone_with(marked(root, "sum"), mapping),
                rewriter.clone_with(marked(root, "jump"), mapping),
                rewriter.clone_with(foreign, &mut Mapping::new()),
                rewriter.take_op(source, marked(root, "sum"), mapping),
                rewriter.take_op(source, marked(root, "idle"), mapping),
                rewriter.take_op(source, root, mapping),
            ] {
                refusal(outcome, ErrorKind::InvalidArgument);
            }
            let alien = marked(foreign, "sum").result(0);
            refusal(
                Mapping::new().set_value(alien, place.result(0)),
                ErrorKind::InvalidArgument,
            );
            Ok(())
        })
    }));
    assert_eq!([text(&from), text(&to)], [before.clone(), before]);
}
