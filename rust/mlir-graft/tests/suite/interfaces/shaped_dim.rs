// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

#[test]
fn the_dimension_is_a_constant_or_an_operand() -> Result<()> {
    let measuring = |name| {
        Op::new(name)
            .variadic_operand("inputs", ANY)
            .result("size", types::INDEX)
    };
    let host = Host::with([
        measuring("dim").shaped_dim(),
        measuring("columns").shaped_dim_with(|_| Ok((1, 1.into()))),
    ]);
    let module = host.parse(
        r#"func.func @f(%m: memref<?x?xi8>, %i: index) {
             %0 = memref.dim %m, %i : memref<?x?xi8>
             %1 = "t.dim"(%m, %i) : (memref<?x?xi8>, index) -> index
             %2 = "t.columns"(%i, %m) : (index, memref<?x?xi8>) -> index
             return
           }"#,
    );
    let stock = find(&module, "memref.dim");
    for name in ["memref.dim", "t.dim"] {
        assert_eq!(
            find(&module, name).shaped_dim()?,
            (stock.operand(0), stock.operand(1).into())
        );
    }
    assert_eq!(
        find(&module, "t.columns").shaped_dim()?,
        (stock.operand(0), 1.into())
    );
    refusal(module.view().shaped_dim(), ErrorKind::Unsupported);
    assert_has(&host.reject(r#"%0 = "t.dim"() : () -> index"#), "t.dim");
    Ok(())
}
