"""Today's crates against the release's API, and under the release's examples and tests."""

import re
import shutil
import tempfile
import unittest
from pathlib import Path

import api
import crates
import release
import rust_api

SAMPLE = """
mod inner {
    pub struct Handle(u8);
    impl Handle { pub fn size(&self, scale: u8) -> u8 { scale } }
}
pub use inner::Handle;
#[derive(Clone)] pub struct Range { pub start: u8 }
pub enum Closed { A }
#[non_exhaustive] pub enum Open { B }
pub trait Model { fn ask(&self) {} }
pub fn visit<F: Fn(Handle)>(callback: F) {}
pub const LIMIT: u8 = 1;
pub type Count = u32;
pub static TOTAL: Count = 0;
pub struct View<'a>(&'a u8);
impl<'a> View<'a> { pub fn touch(&mut self) {} }
impl<'v> View<'v> { pub fn get(&self) -> &'v u8 { self.0 } }
pub(crate) trait Sealed {}
pub trait Extension: Sealed { fn old(self); }
pub struct Plan(u8);
impl Plan { pub fn new() -> Self { todo!() } }
impl Plan { pub fn check(self, check: impl Fn(View) -> View) {} }
pub trait Family { type At<'a>; }
impl Family for View<'_> { type At<'a> = View<'a>; }
pub trait Other: Family {}
pub trait Callback<T, R>: Fn(T) -> R {}
impl<T, R, F: Fn(T) -> R> Callback<T, R> for F {}
"""
# Gives `Plan` a parameter, whose default leaves everything as it was.
GENERIC = (
    *("Plan(u8)", "Plan<V = View<'static>>(fn(V))"),
    *("impl Plan { pub fn check", "impl<V: Family> Plan<V> { pub fn check"),
    *("Fn(View) -> View", "for<'a> Callback<V::At<'a>, View<'a>>"),
)
# An edit of SAMPLE, and what must be said of it.
BREAKS = [
    ("pub fn size", "fn size", "gone: sample::Handle::size"),
    ("scale: u8)", "scale: u8, more: u8)", "changed: sample::Handle::size"),
    ("pub use", "use", "gone: sample::Handle"),
    ("Handle(u8)", "Handle(*mut u8)", "gone: an implementation of core::Send on sample::Handle"),
    ("#[derive(Clone)]", "", "gone: an implementation of core::Clone on sample::Range"),
    ("start: u8", "start: u16", "changed: sample::Range.start"),
    ("start: u8", "start: u8, end: u8", "gone: the set of fields of sample::Range"),
    ("{ A }", "{ A, Z }", "changed: the set of variants of sample::Closed"),
    ("{ B }", "{ Z }", "gone: sample::Open::B"),
    ("(&self) {}", "(&self);", "changed: what an implementation of sample::Model must have"),
    ("Fn(Handle)", "Fn(Handle) + Send", "changed: sample::visit"),
    ("u8 = 1", "u8 = 2", "changed: sample::LIMIT"),
    ("Count = u32", "Count = u64", "changed: sample::TOTAL"),
    ("-> &'v u8", "-> &u8", "changed: sample::View::get"),
    ("fn old", "fn new", "gone: sample::Extension::old"),
    (*GENERIC, "V: Family", "V: Other", "changed: sample::Plan::check"),
    (*GENERIC, "V::At<'a>, View<'a>", "V::At<'a>, u8", "changed: sample::Plan::check"),
    (*GENERIC, "impl Plan {", "impl<V> Plan<V> {", "changed: sample::Plan::new"),
    (*GENERIC, " = View<'static>", "", "impl Plan {", "impl Plan<u8> {", "changed: sample::Plan"),
]
HARMLESS = [
    GENERIC,
    ("inner", "moved"),
    ("scale", "factor"),
    ("TOTAL: Count", "TOTAL: u32"),
    ("impl<'a> View<'a>", "impl View<'_>"),
    ("'v", "'w"),
    ("fn old(self);", "fn old(self); fn new(self);"),
    ("{ B }", "{ B, Z }"),
    ("(&self) {}", "(&self) {} fn more(&self) {}"),
    ("pub const", "pub fn added() {} pub const"),
    ("pub struct Range {", "pub struct Span {", "pub const", "pub type Range = Span; pub const"),
]


class Rust(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.tree = release.extract(release.commit(), cls.folder)
        cls.compiler = crates.Compiler(cls.folder)
        cls.released = cls.compiler.document(cls.tree)

    def output(self, program, argument):
        return release.run(program, argument, cwd=self.tree, environment=crates.ENVIRONMENT)

    def test_the_api_is_compatible(self):
        breaks = rust_api.breaks(self.released, self.compiler.document(api.ROOT))
        self.assertFalse(breaks, "\n".join(["", *breaks]))

    def test_the_calculator_runs(self):
        where = (self.tree, "examples/rust")
        calc = self.compiler.compile(*where, "src/lib.rs", "calc", "--crate-type=lib")
        program = self.compiler.compile(*where, "src/main.rs", "example", calc=calc)
        self.assertEqual(
            self.output(program, "examples/program.mlir"),
            (self.tree / "examples" / "program.expected").read_text(),
        )

    def test_the_tensor_language_runs(self):
        program = self.compiler.compile(self.tree, "examples/tensor-language", "src/main.rs", "tl")
        tutorial = (self.tree / "docs" / "tutorial.md").read_text()
        shown = re.search(r"^\$ \S+/tensor-language (\S+)\n(.*?)^```", tutorial, re.M | re.S)
        self.assertEqual(self.output(program, shown[1]), shown[2])

    def test_the_suite_of_the_release_compiles(self):
        # It shows what signatures do not: macros, and type inference.
        self.compiler.compile(
            *(self.tree, "rust/mlir-graft", "tests/suite/main.rs", "suite"),
            *("--test", "--emit=metadata"),
            mlir_graft=self.compiler.libraries["mlir_graft"],
        )

    def test_both_guards_notice_a_method_that_has_gone(self):
        broken = self.folder / "broken"
        for folder in ("docs", "rust"):
            shutil.copytree(api.ROOT / folder, broken / folder, symlinks=True)
        shutil.copy(api.ROOT / "Cargo.toml", broken)
        for source in (broken / "rust" / "mlir-graft" / "src").rglob("*.rs"):
            source.write_text(source.read_text().replace("pub fn pure(", "pub(crate) fn pure("))
        breaks = rust_api.breaks(self.released, self.compiler.document(broken))
        self.assertIn("gone: mlir_graft::Op::pure", breaks)
        library = self.compiler.check_library(broken, "rust/mlir-graft", "mlir_graft")
        with self.assertRaisesRegex(release.Failure, "`pure` is private"):
            self.compiler.check_library(self.tree, "examples/rust", "calc", mlir_graft=library)

    def sample(self, *edits):
        source = SAMPLE
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            self.assertIn(old, source)
            source = source.replace(old, new)
        package = self.tree / "sample"
        (package / "src").mkdir(parents=True, exist_ok=True)
        (package / "Cargo.toml").write_text("[dependencies]\n")
        (package / "src" / "lib.rs").write_text(source)
        return [self.compiler.document_library(self.tree, "sample", "sample")]

    def test_the_comparison_tells_breaks_from_growth(self):
        before = self.sample()
        for *edit, said in BREAKS:
            with self.subTest(said):
                self.assertIn(said, rust_api.breaks(before, self.sample(*edit)))
        for edits in HARMLESS:
            with self.subTest(edits):
                self.assertEqual(rust_api.breaks(before, self.sample(*edits)), [])
