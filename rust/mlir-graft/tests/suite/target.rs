// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Code for targets, checked by LLVM's tools and by running it.

use crate::support::*;
use std::{fs, path::PathBuf, process::Command};

const SOURCE: &str = "
    func.func @main() -> i32 {
      %c0 = arith.constant 0 : i32
      %c1 = arith.constant 1 : i32
      %c10 = arith.constant 10 : i32
      %sum = scf.for %i = %c0 to %c10 step %c1 iter_args(%acc = %c0) -> i32 : i32 {
        %next = arith.addi %acc, %i : i32
        scf.yield %next : i32
      }
      return %sum : i32
    }";

#[test]
fn an_object_and_its_assembly_link_and_run() -> Result<()> {
    let host = Host::new();
    let module = host.parse(SOURCE);
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR"));
    for (kind, name) in [(CodeKind::Object, "sum.o"), (CodeKind::Assembly, "sum.s")] {
        let (file, program) = (folder.join(name), folder.join(format!("{name}.program")));
        fs::write(&file, Target::host()?.emit(&module, kind)?).unwrap();
        let linked = Command::new("cc")
            .arg(file)
            .arg("-o")
            .arg(&program)
            .status();
        assert!(linked.unwrap().success());
        assert_eq!(Command::new(program).status().unwrap().code(), Some(45));
    }
    assert_has(&text(&module), "scf.for");
    Ok(())
}

#[test]
fn the_level_and_the_triple_reach_the_code() -> Result<()> {
    let host = Host::new();
    let module = host.parse(SOURCE);
    let arm = Target::builder()
        .triple("aarch64-linux-gnu")
        .cpu("cortex-a53");
    let plain = arm.clone().level(0).build()?;
    assert_eq!(plain.triple(), "aarch64-unknown-linux-gnu");
    let ir = String::from_utf8(plain.emit(&module, CodeKind::LlvmIr)?).unwrap();
    assert_has(&ir, r#"target triple = "aarch64-unknown-linux-gnu""#);
    assert_lacks(&ir, "ret i32 45");

    let bitcode = arm
        .features("+crc")
        .build()?
        .emit(&module, CodeKind::Bitcode)?;
    let ir = run_stock_tool("llvm-dis", &[], &bitcode);
    assert_has(&String::from_utf8_lossy(&ir), "ret i32 45");
    Ok(())
}

#[test]
fn what_llvm_does_not_know_is_refused() {
    for (wrong, name) in [
        (Target::builder().triple("abacus-none"), "abacus"),
        (Target::builder().cpu("abacus"), "abacus"),
        (Target::builder().features("+beads"), "beads"),
    ] {
        assert_has(&refusal(wrong.build(), ErrorKind::NotFound), name);
    }
    refusal(
        Target::builder().level(4).build(),
        ErrorKind::InvalidArgument,
    );
}

#[test]
fn an_op_that_the_lowering_leaves_is_an_error() -> Result<()> {
    let host = Host::new();
    let (module, target) = (host.parse(SOURCE), Target::host()?);
    let partial = "convert-to-llvm".parse()?;
    let error = target
        .emit_with(&module, &partial, CodeKind::Object)
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidIr);
    assert!(!error.diagnostics().is_empty());

    let whole = "convert-scf-to-cf,convert-to-llvm".parse()?;
    assert!(
        target
            .emit_with(&module, &whole, CodeKind::Object)?
            .starts_with(b"\x7fELF")
    );
    Ok(())
}
