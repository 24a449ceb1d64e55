// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use super::*;

/// An amount's type.
#[type_kind("t.money", format = "`<` $currency (`,` $digits^)? `>`")]
struct Money {
    currency: &str,
    #[parameter(default = 2)]
    digits: u8,
}

#[attribute_kind("t.price")]
struct Price {
    #[parameter(dense)]
    parts: Vec<i64>,
    #[parameter(self_type)]
    r#type: Type,
}

#[type_kind("t.node", recursive)]
struct Node {
    next: Type,
    weight: Option<i32>,
}

#[op("t.pay")]
struct Pay {
    #[attribute]
    price: Price<'_>,
    #[attribute]
    change: Option<Money<'_>>,
    #[result(Money::constraint())]
    paid: Value,
}

fn host() -> Host {
    let dialect = dialect([])
        .type_kind(Money::define())
        .type_kind(Node::define())
        .attribute_kind(Price::define());
    Host::with_dialect(&dialect.op(Pay::define()))
}

#[test]
fn instances_are_made_and_read() {
    let host = host();
    let euro = Money::get(&host.context, "EUR", None).unwrap();
    assert_eq!(*euro, host.r#type(r#"!t.money<"EUR">"#));
    assert_eq!((euro.currency(), euro.digits()), ("EUR", 2));
    let yen = Money::cast(host.r#type(r#"!t.money<"JPY", 0>"#)).unwrap();
    assert_eq!(yen, Money::get(&host.context, "JPY", 0).unwrap());

    let price = Price::get(&host.context, &[3, 50], euro).unwrap();
    assert_eq!(price.to_string(), r#"#t.price<[3, 50]> : !t.money<"EUR">"#);
    assert_eq!((price.parts(), price.r#type()), (vec![3, 50], *euro));
}

#[test]
fn other_kinds_have_no_view() {
    let host = host();
    assert_eq!(Money::cast(host.r#type("i32")), None);
    let error = refusal(
        Money::try_from(host.r#type("i32")),
        ErrorKind::InvalidArgument,
    );
    assert_eq!(error, "i32 is no 't.money'");
    refusal(Money::get(&Context::new(), "EUR", 2), ErrorKind::NotFound);
}

#[test]
fn views_are_the_attributes_of_ops() {
    let host = host();
    build_in(&host, "", |b, _| {
        let euro = Money::get(b.context(), "EUR", 2)?;
        let price = Price::get(b.context(), &[1], euro)?;
        let op = Pay::builder(b, euro, price).change(euro).build()?;
        assert_eq!((op.price(), op.change()), (price, Some(euro)));
        Ok(())
    });
    let wrong =
        r#""t.pay"() <{price = #t.price<array<i64>> : i1, change = i1}> : () -> !t.money<"EUR">"#;
    assert_has(
        &host.reject(wrong),
        "attribute 'change' failed to satisfy constraint",
    );
}

#[test]
fn a_recursive_type_is_given_its_body_later() {
    let host = host();
    let ring = Node::get(&host.context, "ring").unwrap();
    assert_eq!(panic_of(|| ring.next()), "cannot read 'next': it is absent");
    ring.set_body(ring, None).unwrap();
    assert_eq!(
        (ring.name(), ring.next(), ring.weight()),
        ("ring", *ring, None)
    );
}

#[test]
fn a_kind_of_another_dialect_is_a_mistake() {
    let dialect = Dialect::new("other").type_kind(Money::define());
    let error = refusal(dialect.verify(), ErrorKind::InvalidDefinition);
    assert_has(&error, "the kind 't.money' is not one of this dialect");
}
