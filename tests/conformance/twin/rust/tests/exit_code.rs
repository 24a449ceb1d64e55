// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What `opt_main` tells the shell.

use std::{
    io::Write,
    process::{Command, Output, Stdio},
};

fn run(failing_callback: &str, arguments: &[&str]) -> Output {
    let mut tool = Command::new(env!("CARGO_BIN_EXE_twin-opt-rust"))
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let source = format!(
        r#"func.func @f(%t: tensor<f32>) {{
             // expected-error @below {{{{broken on purpose}}}}
             %r = "twin.faulty"(%t) <{{fails = "{failing_callback}"}}> : (tensor<f32>) -> tensor<f32>
             return
           }}"#
    );
    tool.stdin
        .take()
        .unwrap()
        .write_all(source.as_bytes())
        .unwrap();
    tool.wait_with_output().unwrap()
}

#[test]
fn success_is_zero() {
    let output = run("none", &["--cse"]);
    assert_eq!(output.status.code(), Some(0));
    assert!(String::from_utf8_lossy(&output.stdout).contains("func.func @f"));
}

#[test]
fn a_panic_in_a_callback_is_one() {
    let output = run("effects", &["--cse"]);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("<stdin>:3:"));
}

#[test]
fn an_expected_panic_is_zero() {
    assert_eq!(
        run("effects", &["--cse", "--verify-diagnostics"])
            .status
            .code(),
        Some(0)
    );
}
