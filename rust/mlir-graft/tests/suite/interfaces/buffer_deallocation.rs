// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

pub const PIPELINE: &str = "ownership-based-buffer-deallocation,canonicalize,buffer-deallocation-simplification,canonicalize";

pub const RETURNED: &str = r#"
    func.func @f() -> memref<4xi8> {
      %m = memref.alloc() : memref<4xi8>
      %r = "t.op"(%m) : (memref<4xi8>) -> memref<4xi8>
      return %r : memref<4xi8>
    }"#;

fn deallocate(deallocation: BufferDeallocation) -> String {
    Host::with([unary("op").buffer_deallocation(deallocation)]).optimize(RETURNED, PIPELINE)
}

#[test]
fn a_result_is_copied_unless_its_ownership_is_told() {
    let handed_on = BufferDeallocation::new().process(|op, deallocator, _| {
        deallocator.set_ownership(op.result(0), deallocator.ownership(op.operand(0)).unwrap());
        Ok(())
    });
    let on_demand = BufferDeallocation::new()
        .materialize_ownership(|op, _, deallocator, _| Ok(deallocator.ownership(op.operand(0))));
    let declining = BufferDeallocation::new().materialize_ownership(|_, _, _, _| Ok(None));

    assert_has(
        &deallocate(BufferDeallocation::new()),
        "bufferization.clone",
    );
    assert_has(&deallocate(declining), "bufferization.clone");
    assert_lacks(&deallocate(handed_on), "bufferization.clone");
    assert_lacks(&deallocate(on_demand), "bufferization.clone");
}

#[test]
fn the_pass_fails_on_a_rejection_and_without_the_model() {
    let rejecting =
        BufferDeallocation::new().process(|_, _, _| Err(Rejection::new("keeps its secrets")));
    for (op, message) in [
        (
            unary("op").buffer_deallocation(rejecting),
            "keeps its secrets",
        ),
        (unary("op"), "t.op"),
    ] {
        let host = Host::with([op]);
        refusal(
            host.parse(RETURNED).run_pipeline(PIPELINE),
            ErrorKind::InvalidIr,
        );
        assert_has(&host.diagnostics(), message);
    }
}
