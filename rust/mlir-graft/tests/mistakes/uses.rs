// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use mlir_graft::{Builder, Conversion, Fold, ValueView, dialects::arith, op, types::I32};

#[op("t.shift")]
struct Shift {
    #[operand(I32)]
    input: Value,
    #[attribute]
    amount: i32,
    #[attribute]
    note: Option<&str>,
    #[result(I32)]
    output: Value,
}

fn misspelt_parts<'a>(b: Builder<'a>, x: ValueView<'a>) {
    let _ = Shift::define().speculatable_if(|shift| shift.inptu().has_uses());
//                                                        ^^^^^ no method named `inptu`
    let _ = Shift::define().folder(|_, constants| {
        constants.inptu();
//                ^^^^^ no method named `inptu`
        Ok(Fold::Declined)
    });
    let _ = Conversion::new().lower::<Shift>(|op, operands, b| b.replace(*op, [operands.output()]));
//                                                                                      ^^^^^^ no method named `output`
    let _ = Shift::builder(b, x, 1).nose("n");
//                                  ^^^^ no method named `nose`
    let _ = arith::Addi::builder(b, x, x).overflow(arith::IntegerOverflowFlags::NSW);
//                                        ^^^^^^^^ no method named `overflow`
}

fn wrong_attributes<'a>(b: Builder<'a>, x: ValueView<'a>, view: Shift<'a>) {
    let _ = shift(b, x, "one");
//                      ^^^^^ expected `i32`, found `&str`
    let _ = Shift::builder(b, x, 1).note(true);
//                                       ^^^^ expected `&str` or `Option<&str>`, found `bool`
    let _: &str = view.amount();
//                ^^^^^^^^^^^^^ expected `&str`, found `i32`
    let _ = arith::cmpi(b, 2, x, x);
//                         ^ expected `CmpIPredicate`, found integer
    let _ = arith::cmpi(b, arith::CmpFPredicate::Olt, x, x);
//                         ^^^^^^^^^^^^^^^^^^^^^^^^^ expected `CmpIPredicate`, found `CmpFPredicate`
}

fn missing_part<'a>(b: Builder<'a>, x: ValueView<'a>) {
    let _ = shift(b, x);
//          ^^^^^ takes 3 arguments but 2
}
