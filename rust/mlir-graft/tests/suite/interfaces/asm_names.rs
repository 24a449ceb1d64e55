// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

#[test]
fn results_arguments_and_blocks_get_their_names() {
    let host = Host::with([
        Op::new("scope")
            .result("first", ANY)
            .result("second", ANY)
            .region("body")
            .format("attr-dict-with-keyword $body `:` type(results)")
            .result_name("first", "fixed")
            .name_results(|op, names| {
                names.value(op.result("second"), op.string_attribute("name").unwrap())
            })
            .name_block_arguments(|_, region, names| {
                names.value(region.entry_block().unwrap().argument(0), "counter")
            })
            .name_blocks(|op, names| names.block(op.region(0).entry_block().unwrap(), "start"))
            .default_dialect("t"),
        Op::new("end")
            .traits([Trait::Terminator])
            .format("attr-dict"),
    ]);
    host.assert_round_trip(
        r#"%fixed, %chosen = t.scope attributes {name = "chosen"} {
           ^start(%counter: i8):
             end
           } : i1, i1"#,
    );
    assert!(
        host.context
            .op_has_interface("t.scope", Interface::ASM_NAMES)
            .unwrap()
    );
}
