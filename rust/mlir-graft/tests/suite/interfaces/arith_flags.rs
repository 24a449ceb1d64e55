// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

fn host() -> Host {
    Host::with([Op::new("op")
        .fast_math()
        .overflow_flags()
        .rounding_mode()
        .format("attr-dict")])
}

#[test]
fn each_keyword_of_arith_is_its_flag() -> Result<()> {
    let host = host();
    for (keyword, flags) in [
        ("reassoc", FastMathFlags::REASSOC),
        ("nnan", FastMathFlags::NO_NANS),
        ("ninf", FastMathFlags::NO_INFS),
        ("nsz", FastMathFlags::NO_SIGNED_ZEROS),
        ("arcp", FastMathFlags::ALLOW_RECIPROCAL),
        ("contract", FastMathFlags::CONTRACT),
        ("afn", FastMathFlags::APPROXIMATE_FUNCTIONS),
        ("fast", FastMathFlags::all()),
    ] {
        let module = host.parse(&format!("t.op {{fastmath = #arith.fastmath<{keyword}>}}"));
        assert_eq!(find(&module, "t.op").fast_math_flags()?, flags);
    }
    let module = host.parse(
        "t.op {overflowFlags = #arith.overflow<nsw>, roundingmode = 2 : i32}
         %i = arith.constant 1  %sum = arith.addi %i, %i overflow<nuw> : i64
         %x = arith.constant 1.0  %narrow = arith.truncf %x toward_zero : f64 to f32",
    );
    assert_eq!(
        find(&module, "t.op").overflow_flags()?,
        OverflowFlags::NO_SIGNED_WRAP
    );
    assert_eq!(
        find(&module, "arith.addi").overflow_flags()?,
        OverflowFlags::NO_UNSIGNED_WRAP
    );
    assert_eq!(
        find(&module, "t.op").rounding_mode()?,
        Some(RoundingMode::Upward)
    );
    assert_eq!(
        find(&module, "arith.truncf").rounding_mode()?,
        Some(RoundingMode::TowardZero)
    );
    Ok(())
}

#[test]
fn nothing_is_assumed_by_default() -> Result<()> {
    let host = host();
    let module = host.parse("t.op");
    let op = find(&module, "t.op");
    assert!(op.fast_math_flags()?.is_empty() && op.overflow_flags()?.is_empty());
    assert_eq!(op.rounding_mode()?, None);

    refusal(module.view().fast_math_flags(), ErrorKind::Unsupported);
    refusal(module.view().overflow_flags(), ErrorKind::Unsupported);
    refusal(module.view().rounding_mode(), ErrorKind::Unsupported);
    assert_has(
        &host.reject("t.op {roundingmode = 9 : i32}"),
        "roundingmode",
    );
    Ok(())
}
