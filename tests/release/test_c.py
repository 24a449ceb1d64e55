"""The release's C example on today's library, both recompiled and as the binary it was."""

import os
import tempfile
import unittest
from pathlib import Path

import api
import release

CC = os.environ.get("CC", "cc")


class Example(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.tree = release.extract(release.commit(), cls.folder)
        cls.expected = (cls.tree / "examples" / "program.expected").read_text()
        cls.old_binary = cls.compile("old", f"-I{cls.tree}/capi/include")

    @classmethod
    def compile(cls, name, *options):
        release.run(
            *(CC, "-std=c11", "-Werror=implicit-function-declaration", *options),
            *(f"-isystem{api.LLVM_INCLUDE}", *(cls.tree / "examples" / "c").glob("*.c")),
            *(f"-L{release.LIBRARIES}", "-lmlir-graft", "-lMLIR-C", "-o", cls.folder / name),
        )
        return cls.folder / name

    def output(self, program, libraries=release.LIBRARIES):
        path = f"{libraries}:{release.LIBRARIES}:{release.LLVM_LIBRARIES}"
        return release.run(
            program, self.tree / "examples" / "program.mlir", environment={"LD_LIBRARY_PATH": path}
        )

    def test_it_runs_when_compiled_against_the_headers_of_the_release(self):
        self.assertEqual(self.output(self.old_binary), self.expected)

    def test_it_runs_when_compiled_against_the_headers_of_today(self):
        self.assertEqual(self.output(self.compile("new", f"-I{api.INCLUDE}")), self.expected)

    def test_a_symbol_that_has_gone_is_noticed(self):
        broken = Path(self.enterContext(tempfile.TemporaryDirectory()))
        library = (release.LIBRARIES / "libmlir-graft.so").resolve()
        (broken / library.name).write_bytes(
            library.read_bytes().replace(b"graftDialectAddOp\0", b"graftDialectAddXx\0")
        )
        with self.assertRaisesRegex(release.Failure, "undefined symbol: graftDialectAddOp"):
            self.output(self.old_binary, broken)

    def test_a_function_that_does_something_else_is_noticed(self):
        idle = self.folder / "Idle.c"
        idle.write_text("void graftOpDefinitionAddPure(void *op) {}\n")
        program = self.compile("idle", f"-I{api.INCLUDE}", idle)
        self.assertNotEqual(self.output(program), self.expected)
