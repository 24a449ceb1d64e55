// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;
use melior::ir::Location;

#[test]
fn each_kind_is_read_and_made_again() -> Result<()> {
    let host = Host::new();
    let parse = |text: &str| Location::from_attribute(host.attribute(&format!("loc({text})")));
    let (here, unknown) = (parse(r#""a.calc":3:7"#), parse("unknown"));
    let file = || "a.calc".into();
    let cases = [
        ("unknown", LocationKind::Unknown),
        (
            r#""a.calc":3:7"#,
            LocationKind::File {
                file: file(),
                line: 3,
                column: 7,
            },
        ),
        (
            r#""a.calc":3:7 to 4:2"#,
            LocationKind::Range {
                file: file(),
                start: (3, 7),
                end: (4, 2),
            },
        ),
        (
            r#""total"("a.calc":3:7)"#,
            LocationKind::Name {
                name: "total".into(),
                child: here,
            },
        ),
        (
            r#"callsite(unknown at "a.calc":3:7)"#,
            LocationKind::CallSite {
                callee: unknown,
                caller: here,
            },
        ),
        (
            r#"fused["x", "a.calc":3:7]"#,
            LocationKind::Fused {
                locations: vec![parse(r#""x""#), here],
                metadata: None,
            },
        ),
        (
            r#"fused<1>["a.calc":3:7]"#,
            LocationKind::Fused {
                locations: vec![here],
                metadata: Some(host.attribute("1")),
            },
        ),
    ];
    for (text, kind) in cases {
        let location = parse(text);
        assert_eq!(location.kind(), kind);
        assert_eq!(kind.to_location(&host.context)?, location);
        let position = location.position().map(|position| position.to_string());
        assert_eq!(
            position.as_deref(),
            (text != "unknown").then_some("a.calc:3:7")
        );
    }
    Ok(())
}

#[test]
fn a_part_of_another_context_is_refused() {
    let (host, other) = (Host::new(), Host::new());
    let kinds = [
        LocationKind::Name {
            name: "n".into(),
            child: Location::unknown(&other.context),
        },
        LocationKind::Fused {
            locations: vec![],
            metadata: Some(other.attribute("1")),
        },
    ];
    for kind in kinds {
        refusal(kind.to_location(&host.context), ErrorKind::InvalidArgument);
    }
}

#[test]
fn an_op_gets_another_location() {
    let host = Host::new();
    let mut module = host.parse("func.func private @f() attributes {f}");
    host.expect(module.view_mut().rewrite(|root, rewriter| {
        rewriter.set_location(
            marked(root, "f"),
            Location::new(root.context(), "b.calc", 1, 2),
        )
    }));
    let location = marked(module.view(), "f").location();
    assert_eq!(location.to_string(), r#"loc("b.calc":1:2)"#);
}
