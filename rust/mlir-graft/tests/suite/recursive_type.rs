// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Types that contain themselves.

use crate::support::*;

fn node() -> Kind {
    Kind::new("node")
        .type_parameter("next", ANY)
        .verifier(
            |node| match node.read::<Type>("next")?.kind_name().as_ref() {
                "builtin.none" => Err(Rejection::new("leads nowhere")),
                _ => Ok(()),
            },
        )
}

fn host() -> Host {
    Host::with_dialect(&dialect([]).recursive_type(node()))
}

#[test]
fn a_body_is_set_once() -> Result<()> {
    let host = host();
    let ring = host.context.get_type_with("t.node", ("ring",))?;
    let before = ring.parameters().unwrap();
    assert!(!ring.has_body());
    assert_has(
        &refusal(ring.set_body((host.r#type("none"),)), ErrorKind::InvalidIr),
        "leads nowhere",
    );
    refusal(ring.set_body(()), ErrorKind::InvalidIr);

    ring.set_body((ring,))?;
    ring.set_body((ring,))?;
    refusal(ring.set_body((host.r#type("i8"),)), ErrorKind::InvalidIr);
    assert!(ring.has_body());
    assert_eq!(ring.parameters().unwrap().r#type("next"), Some(ring));
    assert_eq!(
        (before.read("name")?, before.r#type("next")),
        ("ring", None)
    );
    Ok(())
}

#[test]
fn other_types_have_no_body() {
    let host = host();
    assert!(!host.r#type("i8").has_body());
    refusal(host.r#type("i8").set_body(()), ErrorKind::Unsupported);
}

#[test]
fn a_cycle_reaches_another_context() -> Result<()> {
    let writer = host();
    let module = writer.parse(r#"func.func private @f(!t.node<"a", !t.node<"b", !t.node<"a">>>)"#);
    for stored in [text(&module).into_bytes(), module.to_bytecode()?] {
        let reader = host();
        reader.expect(reader.context.parse_module(stored));
        let [a, b] =
            ["a", "b"].map(|name| reader.context.get_type_with("t.node", (name,)).unwrap());
        assert_eq!(
            [a, b].map(|node| node.parameters().unwrap().r#type("next")),
            [Some(b), Some(a)]
        );
    }
    Ok(())
}

#[test]
fn a_layout_that_depends_on_itself_is_an_error() {
    let node = node().data_layout_with(|node, layout| layout.query(node.read::<Type>("next")?));
    let host = Host::with_dialect(&dialect([]).recursive_type(node));
    let module = host.parse("");
    for text in [r#"!t.node<"bare">"#, r#"!t.node<"ring", !t.node<"ring">>"#] {
        let layout = DataLayout::at(module.view()).query(host.r#type(text));
        refusal(layout, ErrorKind::CallbackFailed);
    }
}
