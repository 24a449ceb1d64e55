// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The compiler on good and bad programs, and the tutorial against the compiler.

use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const TUTORIAL: &str = include_str!("../../../docs/tutorial.md");

/// What the compiler prints, as `Err` if it fails.
fn compile(arguments: &[&str], input: &str) -> Result<String, String> {
    let mut compiler = Command::new(env!("CARGO_BIN_EXE_tensor-language"))
        .args(arguments)
        .current_dir(ROOT)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    compiler
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let output = compiler.wait_with_output().unwrap();
    match output.status.code() {
        Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
        Some(1) => Err(String::from_utf8(output.stderr).unwrap()),
        _ => panic!("the compiler ended with {}", output.status),
    }
}

fn run(program: &str) -> Result<String, String> {
    compile(&["/dev/stdin"], program)
}

#[test]
fn a_function_serves_several_shapes() {
    let program = "fn show(m) { print(m); return m * m; }
                   fn main() { print(show([[1.5, -2]]) @ show([[3], [4]]) + [[1]]); }";
    assert_eq!(
        run(program).unwrap(),
        "[ 1.5 -2 ]\n[ 3 ]\n[ 4 ]\n[ 85.25 ]\n"
    );
}

#[test]
fn casts_join_known_and_unknown_shapes_until_all_are_inferred() {
    let program = "fn one() { return [[1]]; } fn same(m) { return m; }
                   fn main() { print(same(one()) + same([[2]])); }";
    let at = |stage| compile(&["/dev/stdin", stage], program).unwrap();
    let cast = "tl.cast %0 : tensor<1x1xf64> -> tensor<?x?xf64>";
    assert!(at("parsed").contains(cast));
    assert_eq!(at("inlined").matches("tl.cast").count(), 2);
    assert!(!at("inlined").contains("tl.call") && !at("optimized").contains("tl.cast"));
    assert_eq!(run(program).unwrap(), "[ 3 ]\n");
}

#[test]
fn a_file_may_be_saved_in_any_editor() {
    let program = "\u{feff}fn main() {\r\n  let größe = [[1]]; # 😀\r\n  print(größe);\r\n}";
    assert_eq!(run(program).unwrap(), "[ 1 ]\n");
}

#[test]
fn an_object_file_links_to_a_program_that_prints_the_same() {
    const SOURCE: &str = "examples/tensor-language/gram.tl";
    const PROGRAM: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/gram");
    const LIBRARIES: &str = concat!(env!("MLIR_SYS_220_PREFIX"), "/lib");
    let object = format!("{PROGRAM}.o");
    assert_eq!(compile(&[SOURCE, "-o", &object], "").unwrap(), "");
    let linked = Command::new("cc")
        .args([
            &object,
            "-o",
            PROGRAM,
            "-L",
            LIBRARIES,
            "-lmlir_c_runner_utils",
        ])
        .arg(format!("-Wl,-rpath,{LIBRARIES}"))
        .status();
    assert!(linked.unwrap().success());
    let output = Command::new(PROGRAM).output().unwrap();
    assert!(output.status.success());
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        compile(&[SOURCE], "").unwrap()
    );

    let errors = compile(&[SOURCE, "-o", &format!("{PROGRAM}/gram.o")], "").unwrap_err();
    assert!(errors.contains("gram/gram.o"), "{errors}");
    assert!(
        compile(&[SOURCE, "linked"], "")
            .unwrap_err()
            .contains("usage")
    );
}

#[test]
fn mistakes_are_located() {
    let deep = format!("fn main() {{ print({}", "(".repeat(100_000));
    for (program, place, message) in [
        ("", "1:1", "no function 'main'"),
        ("fn main() { print([[1]])", "1:25", "expected ';'"),
        ("fn main() { print(x); }", "1:19", "no such variable"),
        (
            "fn main() { print([[1], []]); }",
            "1:19",
            "rows of one length",
        ),
        ("fn f(x) { return f(x); }", "1:18", "no such function"),
        (
            "fn f(x) { return x; } fn main() { print(f()); }",
            "1:41",
            "incorrect number of operands",
        ),
        (
            "fn main() { print([[1, 2]] @ [[1, 2]]); }",
            "1:28",
            "cannot matmul [1, 2] and [1, 2]",
        ),
        (
            "fn f(x) { return x + [[1]]; } fn main() { print(f([[1, 2]])); }",
            "1:20",
            "cannot add",
        ),
        (&deep, "1:119", "nested too deeply"),
    ] {
        let errors = run(program).unwrap_err();
        assert!(
            errors.contains(place) && errors.contains(message),
            "{errors}"
        );
    }
}

fn blocks(language: &str) -> Vec<&'static str> {
    let fenced = TUTORIAL.split("```").skip(1).step_by(2);
    let blocks: Vec<_> = fenced
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect();
    assert!(!blocks.is_empty());
    blocks
}

#[test]
fn the_tutorial_quotes_the_source() {
    let words = |text: &str| text.split_whitespace().collect::<String>();
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap();
    let source: String = files
        .map(|file| words(&fs::read_to_string(file.unwrap().path()).unwrap()))
        .collect();
    for excerpt in blocks("rust").iter().flat_map(|block| block.split("\n\n")) {
        assert!(
            source.contains(&words(excerpt)),
            "the source no longer has:\n{excerpt}"
        );
    }
    assert_eq!(blocks("text"), [include_str!("../gram.tl")]);
}

#[test]
fn the_tutorial_shows_what_the_compiler_prints() {
    for block in blocks("console") {
        let (command, shown) = block.split_once('\n').unwrap();
        let arguments: Vec<_> = command.split(' ').skip(2).collect();
        assert_eq!(compile(&arguments, "").unwrap(), shown);
    }
}
