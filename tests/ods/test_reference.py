"""The Markdown reference of random ops says what that of `mlir-tblgen` does."""

import html
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import api
from plugins import HERE, LLVM, Batch, compile_ours, run_tablegen


def ops_of(reference):
    """For each op, its syntax and the rows of its tables."""
    ops = {}
    section = reference.partition("## Operations")[2].partition("\n## ")[0]
    for text in section.split("\n### ")[1:]:
        text = html.unescape(re.sub(r"\\(\W|_)", r"\1", text))
        syntax = "".join(re.findall(r"^operation ::= (.*?)\n```", text, re.M | re.S))
        ops[re.match("`(.*?)`", text)[1]] = {
            "syntax": syntax.split(),
            "rows": dict(re.findall(r"^\| `(\w+)` \| (.*) \|$", text, re.M)),
            "attributes": re.findall(r"^<tr><td><code>(\w+)", text, re.M),
        }
    return ops


class Reference(unittest.TestCase):
    def test_each_op_has_the_syntax_and_the_parts_that_tablegen_lists(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        batch = Batch(0, 200, is_wild=False)
        while refused := run_tablegen(definitions := batch.draw(), folder):
            batch.attempts.update(refused)
        tablegen = [LLVM / "bin" / "mlir-tblgen", "-gen-dialect-doc", "-dialect=o"]
        tablegen += [f"-I{HERE}", f"-I{LLVM}/include", folder / "O.td"]
        driver = [
            api.BUILD / "bin" / "ods-driver",
            compile_ours(definitions, folder),
            "--reference",
        ]
        theirs, ours = (
            ops_of(subprocess.check_output(each, text=True)) for each in (tablegen, driver)
        )
        self.assertEqual(sorted(ours), sorted(theirs))
        self.assertGreaterEqual(sum(bool(op["syntax"]) for op in ours.values()), 100)
        for name, expected in theirs.items():
            with self.subTest(name):
                self.assertEqual(ours[name]["syntax"], expected["syntax"])
                rows = ours[name]["rows"]
                self.assertLessEqual({*expected["attributes"]}, rows.keys())
                for part, summary in expected["rows"].items():
                    # TableGen says less of arities, and has a kind's summary for its name.
                    spelled = re.sub(r"^optional |(?<=variadic of )variadic of ", "", rows[part])
                    if "successor" in summary:
                        spelled = spelled.removeprefix("variadic of ")
                    start, is_kind, _ = spelled.partition("!")
                    self.assertEqual(start, summary[: len(start)] if is_kind else summary)
