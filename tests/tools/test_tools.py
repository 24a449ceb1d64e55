"""The opt and language-server entry points, and plugins in stock mlir-opt."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import api

LANGUAGES = os.environ.get("GRAFT_LANGUAGES", "c").split(",")
STOCK = api.LLVM_BIN / "mlir-opt"
FAULTY = 'func.func @f(%t: tensor<?xf32>) {\n%r = "twin.faulty"(%t) <{fails = "effects"}> : (tensor<?xf32>) -> tensor<?xf32>\nreturn\n}'


def run(command, text=""):
    return subprocess.run(
        command, input=text, capture_output=True, text=True, timeout=60, check=False
    )


def plugin(name, kind="dialect"):
    return f"--load-{kind}-plugin={api.BUILD}/lib/lib{name}.so"


class Opt(unittest.TestCase):
    def test_a_failed_callback_exits_with_1(self):
        tools = [[api.BUILD / "bin" / f"twin-opt-{language}"] for language in LANGUAGES]
        tools += [
            [STOCK, plugin(f"twin-plugin-{language}")]
            for language in LANGUAGES
            if language != "java"
        ]
        for tool in tools:
            with self.subTest(tool):
                result = run([*tool, "--cse"], FAULTY)
                self.assertEqual(result.returncode, 1)
                self.assertRegex(result.stderr, "<stdin>:2:6: error: .*broken on purpose")

    def test_files_as_people_save_them(self):
        clean = 'func.func private @"größe🙂"() attributes {a = "🙂"}\n%0 = arith.constant 1 : i8\n%1 = twin.pair %0, %0 : i8, i8\n'
        variants = ["\ufeff" + clean, clean.replace("\n", "\r\n"), clean.rstrip()]
        for language in LANGUAGES:
            tool = api.BUILD / "bin" / f"twin-opt-{language}"
            expected = run([tool], clean).stdout
            self.assertIn("twin.pair", expected)
            for text in variants:
                with self.subTest((language, text)), tempfile.TemporaryDirectory() as folder:
                    path = Path(folder, "größe 🙂.mlir")
                    path.write_bytes(text.encode())
                    self.assertEqual(run([tool, path]).stdout, expected)

    def test_a_failure_leaves_the_old_output(self):
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder, "out.mlir")
            output.write_text("old")
            self.assertEqual(
                run([api.BUILD / "bin" / "twin-opt-c", "--cse", "-o", output], FAULTY).returncode, 1
            )
            self.assertEqual(output.read_text(), "old")


class Plugins(unittest.TestCase):
    def test_passes_load_by_either_flag(self):
        for kind in ("dialect", "pass"):
            result = run(
                [
                    STOCK,
                    plugin("sample-plugin", kind),
                    "--pass-pipeline=builtin.module(sample-mark)",
                ]
            )
            self.assertIn("sample.marked", result.stdout)

    def test_loading_twice_and_split_inputs(self):
        for language in set(LANGUAGES) - {"java"}:
            name = f"twin-plugin-{language}"
            part = "func.func @f(%x: i8) {\n%0 = twin.pair %x, %x : i8, i8\nreturn\n}\n"
            result = run(
                [
                    STOCK,
                    plugin(name),
                    plugin(name),
                    plugin(name, "pass"),
                    "--split-input-file",
                    "--cse",
                ],
                f"{part}// -----\n{part}",
            )
            self.assertEqual(
                (result.returncode, result.stderr, result.stdout.count("func.func")), (0, "", 2)
            )
            self.assertNotIn("twin.pair", result.stdout)

    def test_a_failure_that_mlir_does_not_see_exits_with_1(self):
        result = run([STOCK, plugin("sample-plugin")], "sample.unprintable")
        self.assertEqual(result.returncode, 1)
        self.assertIn("out of ink", result.stderr)
        expected = "// expected-error @below {{out of ink}}\nsample.unprintable"
        self.assertEqual(
            run([STOCK, plugin("sample-plugin"), "--verify-diagnostics"], expected).returncode, 0
        )

    def test_a_plugin_for_another_mlir_says_so(self):
        result = run([STOCK, plugin("foreign-plugin")])
        self.assertEqual(result.returncode, 1)
        self.assertIn("built for MLIR 21", result.stderr)

    def test_a_model_reaches_an_op_from_an_irdl_file(self):
        with tempfile.NamedTemporaryFile("w", suffix=".irdl.mlir") as irdl:
            irdl.write("irdl.dialect @loaded { irdl.operation @op {} }")
            irdl.flush()
            command = [STOCK, f"--irdl-file={irdl.name}", "--canonicalize"]
            self.assertIn("loaded.op", run(command, '"loaded.op"() : () -> ()').stdout)
            result = run([*command, plugin("sample-plugin")], '"loaded.op"() : () -> ()')
        self.assertEqual((result.returncode, result.stdout.split()), (0, ["module", "{", "}"]))


class TwoLanguages(unittest.TestCase):
    def test_a_c_and_a_rust_plugin_share_a_process(self):
        text = "func.func @f(%x: i32) -> tuple<i32, i32> {\n%0 = calc.div %x, %x\n%1 = calc.div %x, %x\n%2 = twin.pair %0, %1 : i32, i32\nreturn %2 : tuple<i32, i32>\n}"
        result = run([STOCK, plugin("twin-plugin-c"), plugin("calc-plugin-rust"), "--cse"], text)
        self.assertIn("twin.pair %0, %0", result.stdout)


class LanguageServer(unittest.TestCase):
    def test_a_verifier_reaches_the_editor(self):
        text = "func.func @f(%m: memref<2xf32>) {\n  %0 = twin.memref.load %m[] : memref<2xf32>\n  return\n}"
        document = {"uri": "file:///a.mlir", "languageId": "mlir", "version": 1, "text": text}
        messages = [
            {"id": 0, "method": "initialize", "params": {"processId": 1, "capabilities": {}}},
            {"method": "textDocument/didOpen", "params": {"textDocument": document}},
            {"id": 1, "method": "shutdown"},
            {"method": "exit"},
        ]
        bodies = [json.dumps({"jsonrpc": "2.0", **message}) for message in messages]
        stream = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)
        for language in LANGUAGES:
            with self.subTest(language):
                result = run([api.BUILD / "bin" / f"twin-lsp-{language}"], stream)
                self.assertEqual(result.returncode, 0, result.stderr)
                replies = [
                    json.loads(part.split("\n\n")[1])
                    for part in result.stdout.split("Content-Length")[1:]
                ]
                (diagnostic,) = replies[1]["params"]["diagnostics"]
                self.assertEqual(diagnostic["range"]["start"]["line"], 1)
                self.assertIn("'twin.memref.load' op", diagnostic["message"])
