// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

/// `#t.without<"name">` fails definitely, and `#t.short<count>` silenceably.
fn host() -> Host {
    let without = Kind::new("without")
        .parameter("name", attributes::STRING)
        .normal_form(|form, root| {
            match root
                .walk()
                .find(|op| form.get(0).to_string().trim_matches('"') == op.name())
            {
                Some(op) => Err(Rejection::at(op.location(), "is banned")),
                None => Ok(()),
            }
        });
    let short = Kind::new("short")
        .parameter("limit", attributes::I64)
        .normal_form(
            |form, root| match Some(root.walk().count() as i64) <= form.int("limit") {
                true => Ok(()),
                false => Err(Rejection::new("is too long").silenceable()),
            },
        );
    let sealed = Op::new("sealed")
        .region("body")
        .traits([Trait::SingleBlock, Trait::NoTerminator])
        .guaranteed_forms(|op| Ok(vec![op.context().parse_attribute("#t.short<2>")?]));
    Host::with_dialect(
        &dialect([sealed])
            .attribute_kind(without)
            .attribute_kind(short),
    )
}

#[test]
fn a_check_tells_silenceable_from_definite() {
    let host = host();
    let module = host.parse("%x = arith.constant 1 : i8");
    let check = |forms: &[&str]| {
        check_normal_forms(
            forms.iter().map(|form| host.attribute(form)),
            [module.view()],
        )
    };

    check(&["#t.short<2>", r#"#t.without<"cf.br">"#]).unwrap();
    assert_has(
        &refusal(check(&["#t.short<1>"]), ErrorKind::Silenceable),
        "is too long",
    );
    let both = check(&["#t.short<1>", r#"#t.without<"arith.constant">"#]);
    assert_has(&refusal(both, ErrorKind::InvalidIr), "is banned");
    assert_eq!(host.diagnostics(), "");
    assert!(
        host.attribute("#t.short<1>").is_normal_form() && !host.attribute("1").is_normal_form()
    );
}

#[test]
fn an_op_is_verified_against_the_forms_that_it_guarantees() -> Result<()> {
    let host = host();
    let sealed = |count| {
        format!(
            r#""t.sealed"() ({{ {} }}) : () -> ()"#,
            "arith.constant true ".repeat(count)
        )
    };
    let module = host.parse(&sealed(1));
    assert_eq!(
        find(&module, "t.sealed").guaranteed_forms()?,
        [host.attribute("#t.short<2>")]
    );
    refusal(module.view().guaranteed_forms(), ErrorKind::Unsupported);
    assert_has(&host.reject(&sealed(2)), "is too long");
    Ok(())
}

#[test]
fn the_payload_op_can_be_had_without_a_form() -> Result<()> {
    let registry = stock_registry();
    register_normal_forms(&registry)?;
    let host = Host::with_registry(&registry);
    let module = host.parse("transform.payload attributes {normal_forms = []} {}");
    assert!(find(&module, "transform.payload").has_interface(Interface::FORM_GUARANTEE));
    Ok(())
}
