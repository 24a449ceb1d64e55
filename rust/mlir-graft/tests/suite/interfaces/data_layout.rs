// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

fn host() -> Host {
    let element = |name| Kind::new(name).role(TypeRole::MemRefElement);
    let pair = element("pair")
        .type_parameter("half", ANY)
        .data_layout_with(|pair, layout| {
            let half = layout.query(pair.r#type("half").unwrap())?;
            Ok(half.map(|half| TypeLayout {
                size_in_bits: 2 * half.size_in_bits,
                alignment: half.alignment,
                preferred_alignment: 2 * half.preferred_alignment,
            }))
        });
    let endless = Kind::new("endless")
        .data_layout_with(|this, layout| layout.query(this.context().parse_type("!t.endless")?));
    Host::with_dialect(
        &dialect([])
            .type_kind(element("word").data_layout(32, 4))
            .type_kind(element("opaque"))
            .type_kind(pair)
            .type_kind(endless),
    )
}

#[test]
fn a_buffer_moves_to_the_stack_if_it_is_known_to_be_small() {
    let host = host();
    for (element, allocation) in [
        ("!t.word", "memref.alloca("),
        ("!t.pair<i16>", "memref.alloca("),
        ("!t.pair<!t.word>", "memref.alloc("),
        ("!t.opaque", "memref.alloc("),
        ("!t.pair<!t.opaque>", "memref.alloc("),
    ] {
        let output = host.optimize(
            &format!("func.func @f() {{ %m = memref.alloc() : memref<4x{element}>  return }}"),
            "func.func(promote-buffers-to-stack{max-alloc-size-in-bytes=16})",
        );
        assert_has(&output, allocation);
    }
}

#[test]
fn any_type_tells_its_layout_or_that_it_has_none() -> Result<()> {
    let host = host();
    let module = host.parse("");
    let layout = DataLayout::at(module.view());
    let ask = |text| layout.query(host.r#type(text));
    assert_eq!(ask("f64")?, Some(TypeLayout::new(64, 8)));
    assert_eq!(ask("!t.word")?, Some(TypeLayout::new(32, 4)));
    assert_eq!(
        ask("!t.pair<!t.word>")?,
        Some(TypeLayout {
            size_in_bits: 64,
            alignment: 4,
            preferred_alignment: 8
        })
    );
    for text in [
        "!t.opaque",
        "!t.pair<!t.pair<!t.opaque>>",
        "!t.pair<tensor<4xi8>>",
        "vector<[4]xi8>",
    ] {
        assert_eq!(ask(text)?, None);
    }
    assert_eq!(host.diagnostics(), "");
    Ok(())
}

#[test]
fn a_callback_gets_the_rules_around_the_op() -> Result<()> {
    let host = host();
    let module = host.parse(
        "module attributes {dlti.dl_spec = #dlti.dl_spec<index = 16>} { func.func private @f() }",
    );
    let layout = DataLayout::at(find(&module, "func.func"));
    let pair = layout.query(host.r#type("!t.pair<index>"))?;
    assert_eq!(pair.map(|pair| pair.size_in_bits), Some(32));
    Ok(())
}

#[test]
fn a_failure_is_not_taken_for_the_lack_of_a_layout() {
    let (host, other) = (host(), Host::new());
    let module = host.parse("");
    let layout = DataLayout::at(module.view());
    assert_has(
        &refusal(
            layout.query(host.r#type("!t.endless")),
            ErrorKind::CallbackFailed,
        ),
        "depends on itself",
    );
    refusal(layout.query(other.r#type("i8")), ErrorKind::InvalidArgument);
}

#[test]
fn only_a_type_has_a_layout_and_its_alignment_is_a_power_of_two() {
    for dialect in [
        dialect([]).type_kind(Kind::new("odd").data_layout(24, 3)),
        dialect([]).attribute_kind(Kind::new("word").data_layout(32, 4)),
    ] {
        refusal(dialect.verify(), ErrorKind::InvalidDefinition);
    }
}
