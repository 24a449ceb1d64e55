// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Text as people save it reads the same as clean text.

use crate::support::*;
use std::{fs, path::PathBuf};

/// `clean` with a byte order mark, CRLF and no final newline, and a file that holds it.
fn untidy(name: &str, clean: &str) -> (String, PathBuf) {
    let text = format!("\u{feff}{}", clean.trim_end().replace('\n', "\r\n"));
    let file = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("größe 😀 {name}"));
    fs::write(&file, &text).unwrap();
    (text, file)
}

#[test]
fn a_module() {
    let clean = "// é\nfunc.func private @\"é😀\"()\n  attributes {note = \"😀\"}\n";
    let (host, (source, file)) = (Host::new(), untidy("module.mlir", clean));
    let expected = text(&host.parse(clean));
    assert_eq!(text(&host.parse(&source)), expected);
    let module = host.expect(host.context.parse_file(file));
    assert_eq!(text(&module), expected);
    assert_has(
        &find(&module, "func.func").location().to_string(),
        "module.mlir\":2:1",
    );
    assert_eq!(find(&module, "func.func").symbol_name().unwrap(), "é😀");
}

#[test]
fn irdl() -> Result<()> {
    let (source, file) = untidy("boxes.mlir", include_str!("boxes.irdl.mlir"));
    for dialect in [
        Dialect::new("boxes").import_irdl(&source)?,
        Dialect::new("boxes").import_irdl_file(file)?,
    ] {
        assert!(
            Host::with_dialect(&dialect)
                .context
                .is_registered_operation("boxes.wrap")
        );
    }
    Ok(())
}
