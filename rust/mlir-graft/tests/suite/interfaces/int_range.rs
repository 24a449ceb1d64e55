// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

fn host() -> Host {
    Host::with([
        Op::new("digit")
            .result("output", ANY)
            .infer_int_ranges(|op, ranges| {
                ranges.set(op.result(0), ranges.unsigned(8, 0..=9)?);
                Ok(())
            }),
        unary("square").infer_int_ranges(|op, ranges| {
            let input = ranges.of(op.operand(0))?.resize(200, Signedness::Signed)?;
            ranges.set(op.result(0), input.combine(RangeOperation::Mul, input)?);
            Ok(())
        }),
    ])
}

const SOURCE: &str = r#"
    func.func @f() -> i1 {
      %digit = "t.digit"() : () -> i8
      %square = "t.square"(%digit) : (i8) -> i200
      %limit = arith.constant 82 : i200
      %below = arith.cmpi slt, %square, %limit : i200
      return %below : i1
    }"#;

#[test]
fn ranges_decide_a_comparison() {
    let host = host();
    assert_has(
        &host.optimize(SOURCE, "int-range-optimizations"),
        "return %true",
    );
    assert_lacks(
        &host.optimize(&SOURCE.replace("82", "81"), "int-range-optimizations"),
        "return %true",
    );
}

#[test]
fn a_query_is_exact_beyond_128_bits() -> Result<()> {
    let host = host();
    let module = host.parse(SOURCE);
    let (op, ranges) = (find(&module, "t.square"), Ranges::new());
    ranges.set(op.operand(0), ranges.signed(8, -3..=-2)?);
    op.infer_int_ranges(&ranges)?;
    let square = ranges.of(op.result(0))?;
    assert_eq!(
        (square.width(), square.signed(), square.unsigned()),
        (200, Some(4..=9), Some(4..=9))
    );

    let huge = ranges.wide(200, Signedness::Unsigned, &[0, 0, 1], &[0, 0, 2])?;
    let sum = huge.combine_with(
        RangeOperation::Add,
        square,
        NoWrap {
            signed: true,
            unsigned: true,
        },
    )?;
    assert_eq!(
        (sum.unsigned(), sum.bound(RangeBound::UnsignedMaximum)),
        (None, vec![9, 0, 2, 0])
    );

    let exact = ranges.exact(8, [&[1], &[200], &[-100_i64 as u64], &[50]])?;
    assert_eq!(
        (exact.unsigned(), exact.signed()),
        (Some(1..=200), Some(-100..=50))
    );
    Ok(())
}

#[test]
fn senseless_ranges_are_errors() -> Result<()> {
    let ranges = Ranges::new();
    refusal(ranges.unsigned(8, 0..=256), ErrorKind::InvalidArgument);
    refusal(
        ranges.wide(8, Signedness::Signed, &[0], &[]),
        ErrorKind::InvalidArgument,
    );
    refusal(
        ranges
            .signed(8, 0..=1)?
            .combine(RangeOperation::Add, ranges.signed(9, 0..=1)?),
        ErrorKind::InvalidArgument,
    );
    Ok(())
}

#[test]
fn a_range_of_the_wrong_width_fails_the_callback() {
    let host = host();
    let mut module = host.parse(&SOURCE.replace("i200", "i64"));
    refusal(
        module.run_pipeline("int-range-optimizations"),
        ErrorKind::CallbackFailed,
    );
    assert_has(&text(&module), "arith.cmpi");
}
