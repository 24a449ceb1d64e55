// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;
use RegionExecution::*;

const SOURCE: &str = r#"
    func.func @f(%x: i8) {
      "t.repeat"() ({
        %scratch = memref.alloc() : memref<i8>
        memref.store %x, %scratch[] : memref<i8>
        "t.next"() : () -> ()
      }) : () -> ()
      return
    }"#;

fn repeat() -> Op {
    Op::new("repeat")
        .region("body")
        .loop_like()
        .region_branch(RegionBranch::new(|_, _| {
            vec![Edge::region(0), Edge::PARENT]
        }))
}

fn host(repeat: Op) -> Host {
    Host::with([
        repeat,
        Op::new("next").traits([Trait::Terminator, Trait::ReturnLike]),
    ])
}

#[test]
fn an_allocation_leaves_only_a_loop_that_is_said_to_be_sequential() {
    for (op, expected) in [
        (repeat().region_execution("body", InSequence), "func.func"),
        (repeat().region_execution("body", InParallel), "t.repeat"),
        (repeat(), "t.repeat"),
    ] {
        let host = host(op);
        let mut module = host.parse(SOURCE);
        host.expect(module.run_pipeline("func.func(buffer-loop-hoisting)"));
        assert_eq!(holder(&module, "memref.alloc"), expected);
    }
}

#[test]
fn any_op_tells_how_its_regions_run() -> Result<()> {
    let ask = |op| find(&host(op).parse(SOURCE), "t.repeat").region_execution(0);
    for execution in [InParallel, InSequence, Once] {
        assert_eq!(
            ask(repeat().region_execution("body", execution))?,
            execution
        );
    }
    assert_eq!(ask(Op::new("repeat").region("body"))?, InParallel);

    let host = Host::new();
    let module = host.parse(&in_loop("f", "arith.constant 1 : i32"));
    let stock = find(&module, "scf.for");
    assert_eq!(stock.region_execution(0)?, InSequence);
    refusal(stock.region_execution(1), ErrorKind::InvalidArgument);
    Ok(())
}

#[test]
fn only_a_definition_says_it_of_its_own_region_and_once() {
    let contradiction = repeat()
        .region_execution("body", Once)
        .region_execution("body", InSequence);
    let attached = Op::new("scf.for").region_execution("region", Once);
    for outcome in [
        dialect([repeat().region_execution("absent", Once)]).verify(),
        dialect([contradiction]).verify(),
        Extension::new().op(attached).verify(),
    ] {
        refusal(outcome, ErrorKind::InvalidDefinition);
    }
}
