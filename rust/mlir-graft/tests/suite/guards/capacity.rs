// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! MLIR's static interface methods get no op, which sets no low limit here.

use crate::support::*;
use melior::ir::{Location, r#type::IntegerType};

/// An op whose result is as wide as `width`, which only its own callback knows.
fn inferring(width: u32) -> Op {
    Op::new(&format!("op{width}"))
        .result("output", ANY)
        .format("attr-dict")
        .infer_result_types(move |op| Ok(vec![IntegerType::new(op.context(), width).into()]))
}

#[track_caller]
fn assert_inferred(context: &Context, name: &str, expected: &str) {
    let module = Module::new(Location::unknown(context));
    let place = InsertionPoint::at_end(module.body(), Location::unknown(context));
    let op = place.builder().op(name).build().unwrap();
    assert_eq!(op.result(0).r#type().to_string(), expected);
    assert_eq!(op.infer_result_types().unwrap(), [op.result(0).r#type()]);
    module.verify().unwrap();
}

#[test]
fn twenty_thousand_ops_have_inferred_types() -> Result<()> {
    let fixed = |index| Op::new(&format!("fixed{index}")).result("output", I32);
    let context = Context::new();
    Dialect::new("t")
        .ops((0..20_000).map(fixed))
        .load(&context)?;
    for index in [0, 4_096, 19_999] {
        assert_inferred(&context, &format!("t.fixed{index}"), "i32");
    }
    Ok(())
}

#[test]
fn twenty_thousand_ops_infer_by_callback() -> Result<()> {
    let context = Context::new();
    Dialect::new("t")
        .ops((1..=20_000).map(inferring))
        .load(&context)?;
    for width in [1, 4_097, 20_000] {
        assert_inferred(&context, &format!("t.op{width}"), &format!("i{width}"));
    }
    Ok(())
}

#[test]
fn five_hundred_live_contexts_share_a_dialect_of_two_hundred() -> Result<()> {
    let dialect = Dialect::new("t").ops((1..=200).map(inferring));
    let registry = DialectRegistry::new();
    let contexts: Vec<_> = (0..500)
        .map(|_| Context::new_with_registry(&registry, false))
        .collect();
    contexts
        .iter()
        .try_for_each(|context| dialect.load(context))?;
    for (context, width) in contexts.iter().zip((1..=200).cycle()) {
        assert_inferred(context, &format!("t.op{width}"), &format!("i{width}"));
    }
    Ok(())
}
