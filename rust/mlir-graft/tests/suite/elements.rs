// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Dense elements and resources, from and to slices.

use crate::support::*;
use std::{borrow::Cow, fmt::Debug};

#[track_caller]
fn assert_kept<T: Element + Debug + PartialEq>(element: &str, values: [T; 2], printed: &str) {
    let host = Host::new();
    let r#type = host.r#type(&format!("tensor<2x{element}>"));
    let dense = host.expect(Elements::dense(r#type, &values));
    assert_eq!(
        Attribute::from(dense),
        host.attribute(&format!("dense<{printed}> : {type}"))
    );
    for elements in [dense, host.expect(Elements::resource(r#type, "r", &values))] {
        assert_eq!(elements.element_type(), host.r#type(element));
        assert_eq!(elements.size_in_bytes(), size_of_val(&values));
        assert_eq!(*host.expect(elements.values::<T>()), values);
        let mut copy = [values[1], values[0]];
        host.expect(elements.copy_to(&mut copy));
        assert_eq!(copy, values);
    }
}

#[test]
fn each_sort_of_element_goes_in_and_out() {
    assert_kept("i1", [true, false], "[true, false]");
    assert_kept("i8", [255_u8, 1], "[-1, 1]");
    assert_kept("si16", [-1_i16, 1], "[-1, 1]");
    assert_kept("index", [3_usize, 3], "3");
    assert_kept("i128", [-1_i128, 2], "[-1, 2]");
    assert_kept("f64", [0.5, 2.0], "[0.5, 2.0]");
    assert_kept(
        "complex<f32>",
        [[1.0_f32, 2.0], [3.0, 4.0]],
        "[(1.0, 2.0), (3.0, 4.0)]",
    );
}

#[test]
fn what_is_stored_as_a_slice_is_borrowed() -> Result<()> {
    let host = Host::new();
    let read = |text| Elements::try_from(host.attribute(text))?.values::<i32>();
    assert!(matches!(
        read("dense<[1, 2]> : vector<2xi32>")?,
        Cow::Borrowed([1, 2])
    ));
    assert_eq!(*read("array<i32: 1, 2>")?, [1, 2]);
    assert!(matches!(read("dense<7> : tensor<3xi32>")?, Cow::Owned(all) if all == [7; 3]));
    assert!(read("dense<> : tensor<0xi32>")?.is_empty());
    Ok(())
}

#[test]
fn other_elements_are_bytes() -> Result<()> {
    let host = Host::new();
    let bytes = [0x3c00_u16, 0x4000].map(u16::to_ne_bytes).concat();
    let halves = Elements::dense_from_bytes(host.r#type("tensor<2xf16>"), &bytes)?;
    assert_eq!(
        Attribute::from(halves),
        host.attribute("dense<[1.0, 2.0]> : tensor<2xf16>")
    );
    assert_eq!(halves.bytes()?, bytes);
    Ok(())
}

#[test]
fn a_slice_of_another_type_or_length_is_refused() -> Result<()> {
    let host = Host::new();
    let pair = |element| host.r#type(&format!("tensor<2x{element}>"));
    let floats = Elements::dense(pair("f32"), &[1.0_f32, 2.0])?;
    for outcome in [
        Elements::dense(pair("f32"), &[1_i32, 2]).map(drop),
        Elements::dense(pair("ui8"), &[1_i8, 2]).map(drop),
        Elements::dense(pair("i1"), &[1_u8, 0]).map(drop),
        Elements::dense(pair("i8"), &[1_u8]).map(drop),
        Elements::dense(host.r#type("i8"), &[1_u8]).map(drop),
        Elements::dense_from_bytes(pair("i4"), &[16, 0]).map(drop),
        Elements::resource(pair("i16"), "r", &[1_i32]).map(drop),
        Elements::resource(pair("i8"), "", &[1_u8, 2]).map(drop),
        Elements::try_from(host.attribute("[1, 2]")).map(drop),
        floats.values::<f64>().map(drop),
        floats.values::<[f32; 2]>().map(drop),
        floats.copy_to(&mut [0_u32; 2]),
        floats.copy_to(&mut [0.0_f32; 3]),
    ] {
        refusal(outcome, ErrorKind::InvalidArgument);
    }
    Ok(())
}

#[test]
fn a_splat_that_no_memory_holds_is_an_error() -> Result<()> {
    let host = Host::new();
    let huge = Elements::try_from(host.attribute("dense<1> : tensor<1000000000000000000xi8>"))?;
    assert_has(
        &refusal(huge.values::<i8>(), ErrorKind::InvalidArgument),
        "no memory",
    );
    Ok(())
}

fn with_resource(r#type: &str, blob: &str) -> String {
    format!(
        r#"module attributes {{t.data = dense_resource<r> : {type}}} {{}}
           {{-# dialect_resources: {{builtin: {{r: "0x{blob}"}}}} #-}}"#
    )
}

fn data<'c>(module: &'c Module) -> Result<Elements<'c>> {
    module.view().attribute("t.data").unwrap().try_into()
}

#[test]
fn a_resource_from_a_file_is_not_trusted() -> Result<()> {
    let host = Host::new();
    let module = host.parse(&with_resource("tensor<2xi1>", "010000000102"));
    refusal(data(&module)?.values::<bool>(), ErrorKind::InvalidIr);
    refusal(
        data(&module)?.copy_to(&mut [false; 2]),
        ErrorKind::InvalidIr,
    );

    let module = host.parse(&with_resource("tensor<9xi8>", "010000000102"));
    refusal(data(&module), ErrorKind::InvalidIr);

    // It asks for no alignment.
    let module = host.parse(&with_resource("tensor<1xi64>", "010000000101010101010101"));
    assert_eq!(*data(&module)?.values::<u64>()?, [u64::MAX / 255]);
    Ok(())
}

#[test]
fn a_resource_outlives_the_bytecode_that_held_it() -> Result<()> {
    let host = Host::new();
    let file = host
        .parse(&with_resource("tensor<1xi64>", "080000000101010101010101"))
        .to_bytecode()?;
    for offset in 0..8 {
        let mut buffer = [&vec![0; offset][..], &file].concat();
        let module = host.expect(host.context.parse_module(&buffer[offset..]));
        let values = data(&module)?.values::<u64>()?;
        buffer.fill(0);
        assert_eq!(*values, [u64::MAX / 255]);
    }
    Ok(())
}
