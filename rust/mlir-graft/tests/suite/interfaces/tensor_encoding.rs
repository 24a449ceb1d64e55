// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

#[test]
fn an_encoding_checks_its_tensors() -> Result<()> {
    let packed = Kind::new("packed")
        .parameter("lanes", attributes::I64)
        .tensor_encoding(|packed, sizes, element| {
            let lanes = packed.read::<i64>("lanes")?;
            match sizes {
                [.., Some(last)] if last % lanes == 0 => Ok(()),
                _ => Err(Rejection::new(format!(
                    "cannot pack {sizes:?} of {element}"
                ))),
            }
        });
    let host = Host::with_dialect(&dialect([]).attribute_kind(packed));
    let taking = |sizes| format!("func.func private @f(tensor<{sizes}xi4, #t.packed<2>>)");
    host.parse(&taking("?x4"));
    assert_has(
        &host.reject(&taking("?x3")),
        "cannot pack [None, Some(3)] of i4",
    );

    let verify = |encoding, tensor| {
        host.attribute(encoding)
            .verify_encoding(host.r#type(tensor))
    };
    verify("#t.packed<3>", "tensor<6xi4>")?;
    assert_has(
        &refusal(verify("#t.packed<4>", "tensor<6xi4>"), ErrorKind::InvalidIr),
        "cannot pack",
    );
    refusal(verify("unit", "tensor<6xi4>"), ErrorKind::Unsupported);
    assert_eq!(host.diagnostics(), "");
    Ok(())
}
