// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;
use std::sync::mpsc;

#[cases]
enum Rounding {
    ToZero = 5,
    Up = 2,
}

pass_options! {
    #[derive(Debug, PartialEq)]
    struct Tuning {
        /// How many copies.
        #[range(1..=64)]
        factor: u32 = 4,
        offset: i8 = -1,
        /// Leaves outer
        /// loops alone.
        innermost_only: bool = false,
        threshold: f64 = 0.5,
        rounding: Rounding = Rounding::Up,
        r#type: String = "i32".into(),
    }
}

/// The values that a pass is given for this text.
fn read(text: &str) -> Result<Tuning> {
    let (sender, receiver) = mpsc::channel();
    let pass = Pass::with_options("t-tune", "", move |_, options: Tuning| {
        sender.send(options).unwrap();
        Ok(())
    });
    let pipeline = Pipeline::new().pass_with(&pass, text)?;
    pipeline.run(&mut Host::new().parse("")).unwrap();
    Ok(receiver.try_recv().unwrap())
}

#[test]
fn options_are_read_as_rust_values() -> Result<()> {
    let defaults = Tuning {
        factor: 4,
        offset: -1,
        innermost_only: false,
        threshold: 0.5,
        rounding: Rounding::Up,
        r#type: "i32".into(),
    };
    assert_eq!(read("")?, defaults);
    assert_eq!(
        read("factor=64 offset=-128 innermost-only threshold=1e-3 rounding=to_zero type=f16")?,
        Tuning {
            factor: 64,
            offset: -128,
            innermost_only: true,
            threshold: 0.001,
            rounding: Rounding::ToZero,
            r#type: "f16".into(),
        }
    );
    Ok(())
}

#[test]
fn a_wrong_value_is_refused_before_anything_runs() {
    for wrong in [
        "factor=0",
        "factor=65",
        "factor=many",
        "offset=128",
        "innermost-only=perhaps",
        "threshold=nan",
        "rounding=down",
        "unknown=1",
    ] {
        let (name, _) = wrong.split_once('=').unwrap();
        assert_has(&refusal(read(wrong), ErrorKind::InvalidArgument), name);
    }
}

#[test]
fn a_registered_pass_has_its_options_checked_when_text_is_parsed() -> Result<()> {
    Pass::with_options("t-tuned", "", |_, _: Tuning| Ok(())).register()?;
    let printed = "t-tuned{factor=8}".parse::<Pipeline>()?.to_string();
    assert_has(&printed, "factor=8");
    assert_has(&printed, "rounding=up");
    assert_eq!(printed.parse::<Pipeline>()?.to_string(), printed);
    let wrong = "t-tuned{factor=80}".parse::<Pipeline>();
    assert_has(&refusal(wrong, ErrorKind::InvalidArgument), "factor");
    Ok(())
}

#[test]
fn a_default_that_the_option_cannot_have_is_a_mistake() {
    let pass = || Pass::new("t-default", "", |_, _| Ok(()));
    for wrong in [
        pass().bounded_option("width", "", 0, 1..=8),
        pass().typed_option("width", "", u64::MAX),
        pass().typed_option("width", "", f64::NAN),
    ] {
        let outcome = Pipeline::new().pass(&wrong);
        assert_has(&refusal(outcome, ErrorKind::InvalidDefinition), "width");
    }
}

#[test]
fn reading_an_option_as_another_type_fails() -> Result<()> {
    let reads: [fn(PassOptions) -> Result<()>; 3] = [
        |options| options.value::<u8>("width").map(drop),
        |options| options.value::<bool>("width").map(drop),
        |options| options.value::<i64>("widht").map(drop),
    ];
    for read in reads {
        let pass = Pass::new("t-misread", "", move |_, options| Ok(read(options)?));
        let pipeline = Pipeline::new().pass(&pass.typed_option("width", "", 300))?;
        let outcome = pipeline.run(&mut Host::new().parse(""));
        assert_has(&refusal(outcome, ErrorKind::CallbackFailed), "wid");
    }
    Ok(())
}
