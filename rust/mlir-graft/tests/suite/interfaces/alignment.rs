// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

#[test]
fn it_is_an_optional_power_of_two() -> Result<()> {
    let host = Host::with([Op::new("touch").alignment().format("attr-dict")]);
    let module = host.parse(
        "t.touch {alignment = 16}  t.touch  %m = memref.alloc() {alignment = 8} : memref<i8>",
    );
    let found = module
        .view()
        .walk()
        .skip(1)
        .map(OperationView::alignment)
        .collect::<Result<Vec<_>>>()?;
    assert_eq!(found, [Some(16), None, Some(8)]);
    assert_has(&host.reject("t.touch {alignment = 3}"), "alignment");
    refusal(module.view().alignment(), ErrorKind::Unsupported);
    Ok(())
}
