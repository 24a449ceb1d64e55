// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The dialects, for the build script and for the tests.

use mlir_graft::{Dialect, Enumeration, Kind, Op, Result, TableGen, attributes, types::ANY};

pub fn shop() -> Result<Dialect> {
    let files = TableGen::new().file(concat!(env!("CARGO_MANIFEST_DIR"), "/Shop.td"))?;
    Dialect::new("shop").import_tablegen(&files)
}

/// Whatever of this became code, a doctest, a link or HTML would fail the build, the doctests or rustdoc.
const TEXT: &str = "\"] compile_error!(); /* */ \\ \u{202e} \r {0} [missing] [`Missing`] <script> http://example.invalid

```
panic!()
```

    panic!()

~~~rust
panic!()
````
~~~

- ```
  panic!()
  ```

> ```
> panic!()

1.      panic!()

\tpanic!()

[missing]: Missing
```rust
panic!()";

/// Its names clash with Rust's, with the generator's and with each other.
pub fn hostile() -> Dialect {
    let keywords = ["", "self", "1st", "a-b", "a_b", "\"] é `", "None"];
    let cases = |start: Enumeration, value: fn(i64) -> i64| {
        let cases = keywords.into_iter().zip(0..);
        cases
            .fold(start, |all, (keyword, index)| {
                all.case(keyword, value(index))
            })
            .documentation(TEXT, TEXT)
    };
    let option = cases(Enumeration::of(8), |index| index).name("Option");
    let bits = cases(Enumeration::bits(64, "|"), |index| 1 << (63 - index) << 1).name("type");

    let operands = [
        "type", "self", "build", "builder", "fooBar", "foo_bar", "NAME", "_", "inner",
    ];
    let r#match = operands.into_iter().fold(Op::new("match"), |op, name| {
        op.operand(name, ANY.with_summary(TEXT))
    });
    let r#match = r#match
        .optional_attribute(
            "\"] compile_error!(); `é` \\",
            attributes::from_enum(&option),
        )
        .optional_attribute("2d", attributes::from_enum(&bits))
        .region("body")
        .attribute_with_default("body_arguments", attributes::I64, "0");
    let names = [
        "match_builder",
        "Match",
        "self",
        "result",
        "vec",
        "a.b",
        "a_b",
        "2d",
        "i64",
    ];
    let kind = Kind::new("self")
        .parameter("context", attributes::STRING)
        .parameter("get", attributes::BOOL);
    Dialect::new("hostile")
        .op(r#match.documentation(TEXT, TEXT))
        .ops(names.map(Op::new))
        .type_kind(kind.documentation(TEXT, TEXT))
}
