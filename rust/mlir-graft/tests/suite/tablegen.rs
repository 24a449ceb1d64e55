// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Definitions from TableGen.

mod holes;
mod reading;

use crate::support::*;
use std::{path::PathBuf, sync::LazyLock};

fn file(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/suite/tablegen", name]
        .iter()
        .collect()
}

fn shop_json() -> &'static [u8] {
    static JSON: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let include = stock_file("include");
        let arguments = ["--dump-json", "-I", include.to_str().unwrap()];
        run_stock_tool(
            "llvm-tblgen",
            &arguments,
            include_bytes!("tablegen/Shop.td"),
        )
    });
    &JSON
}

/// `Shop.td` with its holes open. It outlives the records that it came from.
pub fn shop() -> Dialect {
    let files = TableGen::new().json(shop_json()).unwrap();
    Dialect::new("shop").import_tablegen(&files).unwrap()
}

/// A function that holds `op`, which may use `%byte` and `%word`.
pub fn using(op: &str) -> String {
    format!("func.func @f(%byte: i8, %word: i64) {{\n{op}\nreturn\n}}")
}

pub const WRAP: &str = r#"%0 = shop.wrap %byte {code = "x"} : i8 to i8"#;
pub const WEIGH: &str = r#"%0 = "shop.weigh"(%byte) : (i8) -> f32"#;
