// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What the tests share. Their ops are in the dialect `t`.

pub use mlir_graft::{
    melior::{
        Context,
        dialect::DialectRegistry,
        ir::{Attribute, Module, Type},
    },
    types::{ANY, I32},
    *,
};
use std::{
    env,
    io::Write,
    mem,
    path::PathBuf,
    process::{Command, Stdio},
    sync::{Arc, Mutex},
};

/// A context with all stock dialects, which records its diagnostics.
pub struct Host {
    pub context: Context,
    log: Arc<Mutex<String>>,
}

impl Host {
    pub fn new() -> Self {
        Self::with_registry(&stock_registry())
    }

    pub fn with_registry(registry: &DialectRegistry) -> Self {
        let context = Context::new_with_registry(registry, true);
        let log = Arc::<Mutex<String>>::default();
        let sink = log.clone();
        context.attach_diagnostic_handler(move |diagnostic| {
            let mut log = sink.lock().unwrap();
            *log += &format!(
                "{:?} {}: {diagnostic}\n",
                diagnostic.severity(),
                diagnostic.location()
            );
            for note in (0..diagnostic.note_count()).flat_map(|index| diagnostic.note(index)) {
                *log += &format!("Note {}: {note}\n", note.location());
            }
            true
        });
        Self { context, log }
    }

    pub fn with_dialect(dialect: &Dialect) -> Self {
        let host = Self::new();
        dialect.load(&host.context).unwrap();
        host
    }

    pub fn with(ops: impl IntoIterator<Item = Op>) -> Self {
        Self::with_dialect(&dialect(ops))
    }

    /// The diagnostics since the last call.
    pub fn diagnostics(&self) -> String {
        mem::take(&mut self.log.lock().unwrap())
    }

    #[track_caller]
    pub fn expect<T>(&self, result: Result<T>) -> T {
        match result {
            Ok(value) => value,
            Err(error) => panic!("{error}\n{}", self.diagnostics()),
        }
    }

    #[track_caller]
    pub fn parse(&self, source: &str) -> Module<'_> {
        self.expect(self.context.parse_module(source))
    }

    /// The diagnostics with which `source` is rejected.
    #[track_caller]
    pub fn reject(&self, source: &str) -> String {
        refusal(self.context.parse_module(source), ErrorKind::InvalidIr);
        self.diagnostics()
    }

    #[track_caller]
    pub fn optimize(&self, source: &str, pipeline: &str) -> String {
        let mut module = self.parse(source);
        self.expect(module.run_pipeline(pipeline));
        text(&module)
    }

    /// Checks that `source` prints with each of its lines unchanged.
    #[track_caller]
    pub fn assert_round_trip(&self, source: &str) {
        let printed = text(&self.parse(source));
        let mut lines = printed.lines().map(str::trim);
        for line in source.trim().lines().map(str::trim) {
            assert!(
                lines.any(|printed| printed == line),
                "expected `{line}` in:\n{printed}"
            );
        }
    }

    /// Checks that the module's text and its bytecode both give it again.
    #[track_caller]
    pub fn assert_reads_back(&self, module: &Module) {
        let bytecode = self.expect(module.to_bytecode());
        for stored in [text(module).into_bytes(), bytecode] {
            let back = self.expect(self.context.parse_module(stored));
            assert_eq!(back.view().to_string(), module.view().to_string());
        }
    }

    pub fn r#type(&self, text: &str) -> Type<'_> {
        self.expect(self.context.parse_type(text))
    }

    pub fn attribute(&self, text: &str) -> Attribute<'_> {
        self.expect(self.context.parse_attribute(text))
    }
}

pub fn stock_registry() -> DialectRegistry {
    let registry = DialectRegistry::new();
    melior::utility::register_all_dialects(&registry);
    registry
}

/// A file of MLIR's installation.
pub fn stock_file(path: &str) -> PathBuf {
    PathBuf::from(env::var_os("MLIR_SYS_220_PREFIX").expect("the prefix of MLIR is set")).join(path)
}

/// What one of MLIR's tools makes of `input`.
#[track_caller]
pub fn run_stock_tool(name: &str, arguments: &[&str], input: &[u8]) -> Vec<u8> {
    let mut tool = Command::new(stock_file("bin").join(name))
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    tool.stdin.take().unwrap().write_all(input).unwrap();
    let output = tool.wait_with_output().unwrap();
    assert!(output.status.success());
    output.stdout
}

/// For a test that needs the process to itself, by its full name. Unless it has that, this runs
/// the test in another process, and checks that it passes.
#[track_caller]
pub fn is_alone(test: &str) -> bool {
    const MARK: &str = "GRAFT_TEST_IS_ALONE";
    if env::var_os(MARK).is_some() {
        return true;
    }
    let mut command = Command::new(env::current_exe().unwrap());
    let output = command
        .args(["--exact", test])
        .env(MARK, "1")
        .output()
        .unwrap();
    assert_has(
        &String::from_utf8_lossy(&[output.stdout, output.stderr].concat()),
        "ok. 1 passed",
    );
    false
}

pub fn dialect(ops: impl IntoIterator<Item = Op>) -> Dialect {
    Dialect::new("t")
        .depends_on("arith")
        .depends_on("tensor")
        .ops(ops)
}

/// An op with one operand, `input`, and one result, `output`.
pub fn unary(name: &str) -> Op {
    Op::new(name).operand("input", ANY).result("output", ANY)
}

/// A function whose loop holds `op`, which defines the `i32` value `%y` from `%x`.
pub fn in_loop(function: &str, op: &str) -> String {
    format!(
        "func.func @{function}(%n: index, %x: i32) -> i32 {{
           %sum = scf.for %i = %n to %n step %n iter_args(%acc = %x) -> i32 {{
             %y = {op}
             %next = arith.addi %acc, %y : i32
             scf.yield %next : i32
           }}
           return %sum : i32
         }}\n"
    )
}

pub fn text(module: &Module) -> String {
    module.as_operation().to_string()
}

/// The first op of this name.
#[track_caller]
pub fn find<'a>(module: &'a Module, name: &str) -> OperationView<'a> {
    module
        .view()
        .walk()
        .find(|op| op.name() == name)
        .expect("the module has such an op")
}

pub fn find_all<'a>(module: &'a Module, name: &str) -> Vec<OperationView<'a>> {
    module
        .view()
        .walk()
        .filter(|op| op.name() == name)
        .collect()
}

/// The name of the op that holds the first op called `name`.
#[track_caller]
pub fn holder(module: &Module, name: &str) -> String {
    find(module, name).parent().unwrap().name().into_owned()
}

/// The message of an error that must be of this kind.
#[track_caller]
pub fn refusal<T>(result: Result<T>, kind: ErrorKind) -> String {
    let Err(error) = result else {
        panic!("expected an error of kind {kind:?}")
    };
    assert_eq!(error.kind(), kind, "{error}");
    error.to_string()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected `{part}` in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "did not expect `{part}` in:\n{text}");
}

/// The first op in `root` with a unit attribute of this name.
#[track_caller]
pub fn marked<'a>(root: OperationView<'a>, mark: &str) -> OperationView<'a> {
    let found = root.walk().find(|op| op.has_attribute(mark));
    found.expect("an op has that mark")
}

/// The blocks of the first region of the op with this mark.
#[track_caller]
pub fn blocks_of<'a, const N: usize>(root: OperationView<'a>, mark: &str) -> [BlockView<'a>; N] {
    let blocks: Vec<_> = marked(root, mark).region(0).blocks().collect();
    blocks.try_into().expect("the region has as many blocks")
}

/// What stock `mlir-opt` prints for `source`, to compare with [`text`].
#[track_caller]
pub fn stock_opt(source: &str, arguments: &[&str]) -> String {
    let output = run_stock_tool("mlir-opt", arguments, source.as_bytes());
    String::from_utf8(output).unwrap().trim_end().to_owned() + "\n"
}
