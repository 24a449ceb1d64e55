// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

#[test]
fn weights_are_unsigned_optional_and_verified() -> Result<()> {
    let host = Host::with([Op::new("fork")
        .variadic_successor("ways")
        .traits([Trait::Terminator])
        .weighted_branch()]);
    let forking = |op: &str| format!("func.func @f(%c: i1) {{ {op}  ^a: return  ^b: return }}");
    let fork = |attributes| forking(&format!(r#""t.fork"()[^a, ^b] {attributes} : () -> ()"#));

    let module = host.parse(&fork("<{branch_weights = array<i32: 1, -1>}>"));
    assert_eq!(find(&module, "t.fork").branch_weights()?, [1, u32::MAX]);
    assert_eq!(find(&host.parse(&fork("")), "t.fork").branch_weights()?, []);
    let stock = host.parse(&forking("cf.cond_br %c weights([3, 4]), ^a, ^b"));
    assert_eq!(find(&stock, "cf.cond_br").branch_weights()?, [3, 4]);

    assert_has(
        &host.reject(&fork("<{branch_weights = array<i32: 1>}>")),
        "weights",
    );
    refusal(module.view().branch_weights(), ErrorKind::Unsupported);
    Ok(())
}
