// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

fn host() -> Host {
    let grid = Kind::new("grid")
        .type_parameter("element", ANY)
        .optional_parameter("shape", attributes::DENSE_I64_ARRAY)
        .shape("shape", "element");
    let row = || {
        ShapedType::new(|row| {
            Ok(TypeShape {
                element: row.read("element")?,
                sizes: Some(vec![Some(1), None]),
            })
        })
    };
    let cloning = row().clone_with(|row, shape| {
        assert_eq!(shape.sizes, Some(vec![Some(1), None]));
        row.context()
            .get_type_with("t.row", (shape.element,))
            .map(Some)
    });
    let holding = |name| Kind::new(name).type_parameter("element", ANY);
    let op = Op::new("op").result("shaped", types::shaped_of(I32).with_rank(2..=2));
    Host::with_dialect(
        &dialect([op])
            .type_kind(grid)
            .type_kind(holding("row").shaped_type(cloning))
            .type_kind(holding("fixed").shaped_type(row())),
    )
}

#[test]
fn shapes_read_as_those_of_tensors_do() -> Result<()> {
    let host = host();
    for (own, stock) in [
        ("!t.grid<i32, [2, 3]>", "tensor<2x3xi32>"),
        ("!t.grid<f32>", "tensor<*xf32>"),
        ("!t.row<i8>", "tensor<1x?xi8>"),
    ] {
        assert!(host.r#type(own).has_interface(Interface::SHAPED_TYPE));
        assert_eq!(host.r#type(own).shape()?, host.r#type(stock).shape()?);
        assert_eq!(host.r#type(own).rank(), host.r#type(stock).rank());
    }
    assert_eq!(
        host.r#type("tensor<1x?xi8>").shape()?.sizes,
        Some(vec![Some(1), None])
    );
    assert_eq!(host.r#type("tensor<*xi8>").shape()?.sizes, None);
    refusal(host.r#type("i8").shape(), ErrorKind::Unsupported);

    host.parse(r#"%0 = "t.op"() : () -> !t.row<i32>"#);
    assert_has(
        &host.reject(r#"%0 = "t.op"() : () -> !t.grid<i32, [2]>"#),
        "result #0",
    );
    Ok(())
}

#[test]
fn another_element_needs_a_way_to_clone() -> Result<()> {
    let host = host();
    let of_bytes = |text| host.r#type(text).with_element_type(host.r#type("i8"));
    assert_eq!(
        of_bytes("!t.grid<i32, [2]>")?,
        host.r#type("!t.grid<i8, [2]>")
    );
    assert_eq!(of_bytes("!t.row<i32>")?, host.r#type("!t.row<i8>"));
    assert!(of_bytes("!t.fixed<i32>").is_err());
    Ok(())
}

#[test]
fn the_parameters_must_exist() {
    let dialect = dialect([]).type_kind(Kind::new("grid").shape("sizes", "element"));
    assert_has(&dialect.verify().unwrap_err().to_string(), "sizes");
}
