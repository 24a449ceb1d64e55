"""The flags of graft-opt and graft-lsp-server, and what they say about bad input."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import api

SHOP = Path(__file__).with_name("Shop.td")
SHOP_JSON = api.BUILD / "tests" / "tablegen" / "Whole.json"
ADD = "func.func @f(%a: i8) {\n  %0 = shop.add %a, %a at fast : i8\n  return\n}"
PRELUDE = 'include "mlir/IR/OpBase.td"\ndef D : Dialect { let name = "d"; }\n'


def run(*arguments, text="", tool="graft-opt", **environment):
    return subprocess.run(
        [api.BUILD / "bin" / tool, *arguments],
        input=text,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )


class Tools(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path

    def output(self, *arguments, **options):
        done = run(*arguments, **options)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def refused(self, arguments, *parts, **options):
        done = run(*arguments, **options)
        self.assertEqual((done.returncode, done.stdout), (1, ""), done.stderr)
        for part in parts:
            self.assertIn(part, done.stderr)


class Flags(Tools):
    def test_a_file_and_its_json_give_the_same(self):
        printed = self.output(f"--td-file={SHOP}", text=ADD)
        self.assertRegex(printed, "shop.add %arg0, %arg0 at +fast : i8")
        self.assertEqual(self.output(f"--td-file={SHOP_JSON}", text=ADD), printed)

    def test_a_dialect_stands_beside_itself_under_another_name(self):
        arith = api.LLVM_INCLUDE / "mlir/Dialect/Arith/IR/ArithOps.td"
        self.refused([f"--td-file={arith}"], "stock 'arith'", "rename")
        text = "%0 = arith.constant 1 : i8\n%1 = mine.addi %0, %0 overflow<nsw> : i8"
        printed = self.output(f"--td-file={arith}", "--td-rename=arith=mine", text=text)
        self.assertIn("mine.addi %c1_i8, %c1_i8 overflow<nsw> : i8", printed)

    def test_files_of_one_dialect_merge_and_find_their_includes(self):
        self.write("base/Base.td", PRELUDE)
        flags = [f"--td-include={self.folder / 'base'}"]
        for name in "ab":
            text = f'include "Base.td"\ndef D_{name} : Op<D, "{name}">;'
            flags.append(f"--td-file={self.write(f'{name}.td', text)}")
        self.output(*flags, text='"d.a"() : () -> ()\n"d.b"() : () -> ()')
        self.refused(flags[1:], "a.td:1:", "could not find include file 'Base.td'")

    def test_an_op_that_passes_a_check_does_not_vouch_for_another(self):
        checks = 'PredOpTrait<"they differ", CPred<"$a != $b">>, AllRanksMatch<["a", "b"]>'
        arguments = "let arguments = (ins AnyTensor:$a, AnyTensor:$b);"
        path = self.write("a.td", f'{PRELUDE}def A : Op<D, "a", [{checks}]> {{ {arguments} }}')

        def program(last):
            return f"""!t = tensor<2xi8>
                func.func @f(%x: !t, %y: !t, %z: tensor<i8>) {{
                  "d.a"(%x, %y) : (!t, !t) -> ()
                  "d.a"{last} -> ()
                  return
                }}"""

        flags = [f"--td-file={path}"]
        self.output(*flags, text=program("(%y, %x) : (!t, !t)"))
        self.refused(flags, "they differ", text=program("(%x, %x) : (!t, !t)"))
        self.refused(flags, "same rank", text=program("(%x, %z) : (!t, tensor<i8>)"))

    def test_the_report_lists_holes_by_op(self):
        report = self.output(f"--td-file={SHOP}", "--td-report")
        self.assertIn("shop.add\n  predicate:Shop_IsSmall  (it calls 'isSmall')\n", report)
        self.refused(["--td-report"], "needs a --td-file")

    def test_imported_and_stock_dialects_are_described(self):
        description = json.loads(self.output(f"--td-file={SHOP}", "--describe-dialect=shop"))
        self.assertEqual(description["summary"], "goods and their prices")
        self.assertIn("### `scf.for`", self.output("--document-dialect=scf"))
        self.refused(["--describe-dialect=nothing"], "'nothing'")

    def test_a_plugin_and_irdl_join_an_import(self):
        irdl = self.write("e.mlir", "irdl.dialect @e { irdl.operation @op }")
        plugin = api.BUILD / "lib" / "libtwin-plugin-c.so"
        flags = [f"--td-file={SHOP}", f"--irdl-file={irdl}", f"--load-dialect-plugin={plugin}"]
        both = '"e.op"() : () -> ()\n"twin.arith.addi"(%0, %0) : (i8, i8) -> i8\nreturn'
        text = ADD.replace("return", both)
        self.assertIn("twin.arith.addi", self.output(*flags, text=text))

    def test_the_language_server_takes_the_same_flags(self):
        text = ADD.replace("i8", "f32").replace("shop.", "store.")
        document = {"uri": "file:///a.mlir", "languageId": "mlir", "version": 1, "text": text}
        messages = [
            {"id": 0, "method": "initialize", "params": {"processId": 1, "capabilities": {}}},
            {"method": "textDocument/didOpen", "params": {"textDocument": document}},
            {"id": 1, "method": "shutdown"},
            {"method": "exit"},
        ]
        bodies = [json.dumps({"jsonrpc": "2.0", **message}) for message in messages]
        stream = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)
        flags = ["--td-file", str(SHOP), "--log=error", "--td-rename=shop=store"]
        replies = self.output(*flags, text=stream, tool="graft-lsp-server")
        self.assertIn("'store.add' op operand #0 must be small integer", replies)
        self.refused(["--td-file=missing.td"], "no file 'missing.td'", tool="graft-lsp-server")


class BadInput(Tools):
    def test_what_is_missing_is_named(self):
        self.refused(["--td-file=missing.td"], "no file 'missing.td'")
        self.refused([f"--td-file={self.folder}"], "no file")
        self.refused([f"--td-file={SHOP}", "--td-include=nowhere"], "no folder 'nowhere'")
        self.refused([f"--td-file={SHOP}"], "cannot run 'gone'", MLIR_GRAFT_TBLGEN="gone")
        self.refused([f"--td-file={self.write('a.td', PRELUDE)}"], "defines no op")

    def test_a_bad_rename_is_refused(self):
        for rename, part in (
            ("shop", "OLD=NEW"),
            ("shoe=x", "no dialect 'shoe'"),
            ("shop=a b", "'a b'"),
            ("shop=scf", "'scf' already"),
        ):
            self.refused([f"--td-file={SHOP_JSON}", f"--td-rename={rename}"], part)

    def test_an_error_has_its_file_and_line(self):
        path = self.write("a.td", PRELUDE + 'def A : Op<D, "a", [Pur]>;')
        self.refused([f"--td-file={path}"], "a.td:3:", "'Pur'")
        twice = 'def A : Op<D, "a"> { let arguments = (ins Variadic<I1>:$a, Variadic<I1>:$b); }'
        path = self.write("b.td", PRELUDE + twice)
        self.refused([f"--td-file={path}"], "b.td:3", "AttrSizedOperandSegments")

    def test_runaway_recursion_ends(self):
        for text in (
            'include "a.td"\n',
            "class C<int n> { int m = C<!add(n, 1)>.m; }\ndef : C<0>;",
        ):
            self.refused([f"--td-file={self.write('a.td', text)}"], "a.td", "llvm-tblgen has")

    def test_json_that_is_truncated_foreign_or_from_another_llvm_is_refused(self):
        text = SHOP_JSON.read_text()
        records = json.loads(text)
        older = {k: v for k, v in records["!instanceof"].items() if k != "PropConstraint"}
        for bad, part in (
            (text[: len(text) // 2], "it is no JSON"),
            ('{"name": "x"}', "not that of llvm-tblgen"),
            ("[" * 100000, "nests more than"),
            (json.dumps(records | {"!tablegen_json_version": 2}), "another LLVM"),
            (json.dumps(records | {"!instanceof": older}), "another LLVM"),
        ):
            self.refused([f"--td-file={self.write('a.json', bad)}"], "a.json", part)

    def test_a_path_is_only_a_path(self):
        path = self.write("-o $(touch x); 'a'.td", PRELUDE + 'def A : Op<D, "a">;')
        self.output(f"--td-file={path}", text='"d.a"() : () -> ()')
