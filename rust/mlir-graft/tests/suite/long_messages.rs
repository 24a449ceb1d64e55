// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Messages stay short, however large the IR that they are about.

use crate::support::*;
use melior::ir::{
    Location,
    attribute::{IntegerAttribute, StringAttribute},
};
use mlir_graft::typed::{FromAttribute, ToAttribute};

#[type_kind("t.small")]
struct Small {}

fn long_text() -> String {
    format!("start{}end", "é".repeat(20_000))
}

fn long_type(host: &Host) -> Type<'_> {
    host.r#type(&format!("tuple<{}f64>", "i32, ".repeat(10_000)))
}

#[track_caller]
fn assert_short<T>(result: Result<T>, part: &str) {
    let error = result.err().expect("it fails");
    for text in [format!("{error:#}"), format!("{error:?}")] {
        assert!(text.len() < 2_000, "{} bytes", text.len());
        assert_has(&text, " ... ");
        assert_has(&text, part);
    }
}

#[test]
fn a_brief_text_has_both_ends_of_the_whole() -> Result<()> {
    let host = Host::new();
    assert_eq!(
        host.r#type("tensor<?xf32>").print_briefly()?,
        "tensor<?xf32>"
    );
    assert_eq!(host.attribute("[1, unit]").print_briefly()?, "[1, unit]");

    let r#type = long_type(&host);
    let attribute = Attribute::from(StringAttribute::new(&host.context, &long_text()));
    for (brief, whole) in [
        (r#type.print_briefly()?, r#type.to_string()),
        (attribute.print_briefly()?, attribute.to_string()),
    ] {
        let (start, end) = brief.split_once(" ... ").unwrap();
        assert!((200..=256).contains(&brief.len()));
        assert!(whole.starts_with(start) && whole.ends_with(end));
    }
    Ok(())
}

#[test]
fn a_printer_that_fails_hides_no_other_error() {
    let mute = Kind::new("mute").syntax(|_| Ok(()), |_| Err(Error::new("no words")));
    let host = Host::with_dialect(&dialect([]).type_kind(mute));
    let r#type = host.expect(host.context.get_type("t.mute", &[]));
    assert_has(
        &refusal(r#type.print_briefly(), ErrorKind::CallbackFailed),
        "no words",
    );
    let message = refusal(Small::try_from(r#type), ErrorKind::InvalidArgument);
    assert_has(&message, "no words> is no 't.small'");
    host.expect(host.context.take_failure());
}

#[test]
fn errors_quote_types_and_attributes_briefly() {
    let (host, other) = (Host::new(), Host::new());
    let r#type = long_type(&host);
    let attribute = Attribute::from(StringAttribute::new(&host.context, &long_text()));

    assert_short(host.context.tensor_type(&[], r#type), "f64>'");
    assert_short(
        host.context
            .tensor_type(&[Some(-5); 10_000], host.r#type("i1")),
        "'i1'",
    );
    assert_short(Small::try_from(r#type), "is no 't.small'");
    assert_short(<bool as FromAttribute>::read(attribute), "is no `bool`");
    assert_short(
        <Vec<_> as ToAttribute>::write(&vec![attribute], &other.context),
        "another context",
    );
    assert_short(
        IntegerAttribute::try_from(attribute).map_err(Error::from),
        "integer attribute expected",
    );
}

#[test]
fn an_error_abbreviates_a_long_diagnostic_and_keeps_it_whole() {
    let host = Host::with([Op::new("op").verifier(|_| Err(Rejection::new(long_text())))]);
    let error = host
        .context
        .parse_module(r#""t.op"() : () -> ()"#)
        .unwrap_err();
    assert!(error.diagnostics()[0].message.ends_with(&long_text()));
    assert_has(&format!("{error:#}"), "-:1:1: error: 't.op' op starté");
    assert_short(Err::<(), _>(error), "éend");
}

#[test]
fn an_error_shows_a_few_of_many_diagnostics_and_errors_first() {
    let noisy = Op::new("op").verifier(|op| {
        let location = Location::new(op.context(), "f", 2, 3);
        (0..100).try_for_each(|index| emit_warning(location, &format!("w{index}")))?;
        let note = |rejection: Rejection<'static>, index| rejection.note(None, format!("n{index}"));
        Err((0..100).fold(Rejection::new("is wrong"), note))
    });
    let host = Host::with([noisy]);
    let error = host
        .context
        .parse_module(r#""t.op"() : () -> ()"#)
        .unwrap_err();
    assert_eq!(error.diagnostics().len(), 101);
    assert!(format!("{error:?}").len() < 2_000);

    let text = format!("{error:#}");
    let lines: Vec<_> = text.lines().skip(1).collect();
    assert_eq!(
        lines[3..6],
        [
            "f:2:3: warning: w3",
            "-:1:1: error: 't.op' op is wrong",
            "-:1:1: note: see current operation: \"t.op\"() : () -> ()",
        ]
    );
    assert_eq!(
        lines[8..],
        ["and 98 more note(s)", "and 96 more diagnostic(s)"]
    );
}
