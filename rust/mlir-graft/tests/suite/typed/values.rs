// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use super::*;
use mlir_graft::storage::{ArrayOf, Signed, Signless, Symbol};

#[op("t.all")]
struct All {
    #[attribute]
    truth: bool,
    #[attribute]
    small: i8,
    #[attribute]
    large: u64,
    #[attribute]
    position: usize,
    #[attribute(storage = Signless<8>)]
    byte: u8,
    #[attribute]
    ratio: f32,
    #[attribute]
    label: &str,
    #[attribute(symbol)]
    callee: String,
    #[attribute]
    element: Type,
    #[attribute]
    anything: Attribute,
    #[attribute(dense)]
    sizes: Vec<i64>,
    #[attribute(dense)]
    mask: Vec<bool>,
    #[attribute]
    rows: Vec<Vec<i16>>,
    #[attribute(storage = ArrayOf<Symbol>)]
    names: Vec<&str>,
}

#[op("t.some")]
struct Partial {
    #[attribute(unit)]
    exact: bool,
    #[attribute(name = "odd name")]
    note: Option<&str>,
    #[attribute(attributes::I32.positive(), default = 4)]
    width: i32,
    #[attribute(default = "a \"b\"", optional)]
    title: &str,
    #[attribute(dense, default = [1, 2])]
    steps: Vec<i32>,
    #[attribute(default)]
    scale: f64,
    #[attribute(default_text = "i1")]
    element: Type,
    #[attribute(storage = Signed<3>)]
    tiny: Option<i8>,
}

fn host() -> Host {
    Host::with_dialect(&dialect([]).op(All::define()).op(Partial::define()))
}

#[test]
fn each_rust_type_has_its_attribute() {
    let host = host();
    let module = build_in(&host, "", |b, _| {
        let (index, unit) = (Type::index(b.context()), Attribute::unit(b.context()));
        let rows = [vec![1], vec![]];
        all(
            b,
            true,
            -3,
            u64::MAX,
            7,
            200,
            0.5,
            "é",
            "f",
            index,
            unit,
            &[4, -5],
            &[true, false],
            &rows,
            &["f"],
        )
        .map(drop)
    });
    let expected = host.parse(
        r#""t.all"() <{truth = true, small = -3 : i8, large = 18446744073709551615 : ui64,
            position = 7 : index, byte = -56 : i8, ratio = 0.5 : f32, label = "é", callee = @f,
            element = index, anything, sizes = array<i64: 4, -5>, mask = array<i1: true, false>,
            rows = [[1 : i16], []], names = [@f]}> : () -> ()"#,
    );
    let op = first::<All>(&expected);
    assert_eq!(first::<All>(&module).to_string(), op.to_string());
    assert_eq!(
        (op.truth(), op.small(), op.large(), op.position()),
        (true, -3, u64::MAX, 7)
    );
    assert_eq!(
        (op.byte(), op.ratio(), op.label(), &*op.callee()),
        (200, 0.5, "é", "f")
    );
    assert_eq!(
        (op.element(), op.anything()),
        (host.r#type("index"), host.attribute("unit"))
    );
    assert_eq!((op.sizes(), op.mask()), (vec![4, -5], vec![true, false]));
    assert_eq!((op.rows(), op.names()), (vec![vec![1], vec![]], vec!["f"]));
}

#[test]
fn what_is_left_out_reads_as_its_default() {
    let host = host();
    let module = host.parse(r#""t.some"() : () -> ()"#);
    let op = first::<Partial>(&module);
    assert_eq!((op.exact(), op.note(), op.width()), (false, None, 4));
    assert_eq!(
        (op.title(), op.steps(), op.scale()),
        ("a \"b\"", vec![1, 2], 0.0)
    );
    assert_eq!(op.element(), host.r#type("i1"));
    assert_lacks(&op.to_string(), "title");
}

#[test]
fn a_builder_sets_what_may_be_left_out() {
    let host = host();
    build_in(&host, "", |b, _| {
        let op = Partial::builder(b)
            .exact(true)
            .note("n")
            .width(Some(8))
            .steps(&[3])
            .tiny(-4)
            .discardable("t.mark", Attribute::unit(b.context()))
            .build()?;
        assert_eq!((op.exact(), op.note(), op.width()), (true, Some("n"), 8));
        assert_eq!((op.steps(), op.tiny()), (vec![3], Some(-4)));
        assert!(op.has_attribute("odd name") && op.has_attribute("t.mark"));
        assert!(!Partial::builder(b).exact(false).build()?.exact());

        let message = refusal(
            Partial::builder(b).tiny(4).build(),
            ErrorKind::InvalidArgument,
        );
        assert_has(&message, "cannot build 't.some': attribute 'tiny': ");
        Ok(())
    });
}

#[test]
fn the_later_of_two_attributes_counts() {
    let host = host();
    build_in(&host, "", |b, _| {
        let first = Partial::builder(b).exact(true).note("n").width(8).tiny(1);
        let op = first.exact(false).note(None).width(None).tiny(2).build()?;
        assert_eq!(
            (op.exact(), op.note(), op.width(), op.tiny()),
            (false, None, 4, Some(2))
        );
        Ok(())
    });
}

#[test]
fn an_element_of_another_context_is_refused() {
    #[op("t.lists")]
    struct Lists {
        #[attribute]
        rows: Option<Vec<Vec<Attribute>>>,
        #[attribute]
        types: Option<Vec<Type>>,
    }
    let host = Host::with_dialect(&dialect([]).op(Lists::define()));
    let (other, module) = (Context::new(), host.parse(r#""t.lists"() : () -> ()"#));
    let point = module.before(find(&module, "t.lists")).unwrap();
    let b = point.builder();
    let rows = Lists::builder(b).rows(&[vec![Attribute::unit(&other)]]);
    let types = Lists::builder(b).types(&[Type::index(b.context()), Type::index(&other)]);
    for builder in [rows, types] {
        let message = refusal(builder.build(), ErrorKind::InvalidArgument);
        assert_has(&message, "belongs to another context");
    }
}

#[test]
fn the_rust_type_is_the_constraint_unless_one_is_given() {
    let host = host();
    let reject = |attribute| host.reject(&format!(r#""t.some"() <{{{attribute}}}> : () -> ()"#));
    assert_has(&reject("scale = 1.0 : f32"), "64-bit float attribute");
    assert_has(&reject("width = 0 : i32"), "whose value is positive");
}

#[test]
fn an_attribute_that_rust_cannot_hold_is_not_misread() {
    let host = host();
    let module = host.parse(r#""t.some"() <{"odd name" = "\FF"}> : () -> ()"#);
    let op = first::<Partial>(&module);
    assert_has(
        &panic_of(|| op.note()),
        r#"cannot read 'odd name': "\FF" is no `&str`"#,
    );
}

#[test]
fn a_default_that_does_not_fit_is_reported() {
    #[op("t.wide")]
    struct Wide {
        #[attribute(storage = Signed<3>, default = 100)]
        tiny: i8,
    }
    assert_has(
        &panic_of(Wide::define),
        "a default in 't.wide' is no attribute",
    );
}

#[test]
fn a_type_of_your_own_can_be_an_attribute() {
    use mlir_graft::typed::{FromAttribute, ToAttribute};

    #[derive(Debug, PartialEq)]
    struct Meters(u32);

    impl<'a> FromAttribute<'a> for Meters {
        fn attribute_constraint() -> AttributeConstraint {
            <u32 as FromAttribute>::attribute_constraint()
        }

        fn read(attribute: Attribute<'a>) -> Result<Self> {
            <u32 as FromAttribute>::read(attribute).map(Self)
        }
    }

    impl<'a> ToAttribute<'a> for Meters {
        fn write(&self, context: &'a Context) -> Result<Attribute<'a>> {
            <u32 as ToAttribute>::write(&self.0, context)
        }
    }

    #[op("t.walk")]
    struct Walk {
        #[attribute(default = Meters(3))]
        distance: Meters,
    }
    build_in(
        &Host::with_dialect(&dialect([]).op(Walk::define())),
        "",
        |b, _| {
            assert_eq!(walk(b)?.distance(), Meters(3));
            assert_eq!(
                Walk::builder(b).distance(Meters(5)).build()?.distance(),
                Meters(5)
            );
            Ok(())
        },
    );
}
