"""The installed MLIR's dialects, imported under other names, against `mlir-opt`."""

import json
import re
import subprocess
import unittest
from collections import defaultdict
from functools import cache
from pathlib import Path

import api
from harness import run_each

TOOL = str(api.BUILD / "bin" / "graft-opt")
STOCK = str(api.LLVM_BIN / "mlir-opt")


def output(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return done.stdout


@cache
def dumps():
    """For each dialect, the build's JSON files that add to its ops or kinds."""
    files, seen = defaultdict(list), set()
    for path in sorted((api.BUILD / "capi" / "stock").glob("*.json")):
        records = json.loads(path.read_text())
        for base, field in (("Op", "opDialect"), ("AttrOrTypeDef", "dialect")):
            for name in records["!instanceof"].get(base, []):
                dialect = records[records[name][field]["def"]]["name"]
                if (dialect, name) not in seen and path not in files[dialect]:
                    files[dialect].append(path)
                seen.add((dialect, name))
    return files


def command(dialect):
    files = (f"--td-file={path}" for path in dumps()[dialect])
    return [TOOL, *files, f"--td-rename={dialect}=td_{dialect}"]


def describe(dialect):
    return json.loads(output(*command(dialect), f"--describe-dialect=td_{dialect}"))


class Imports(unittest.TestCase):
    def test_every_dialect_loads_and_most_constraints_need_no_code(self):
        installed = output(TOOL, "--show-dialects").split(":")[1].strip().split(",")
        installed.remove("graft")
        self.assertLessEqual(set(installed), set(dumps()))
        total, calling, unchecked = 0, set(), set()
        for dialect in dumps():
            description = describe(dialect)
            for op in description["ops"]:
                total += len(op["operands"]) + len(op["results"]) + len(op["attributes"])
            for hole in description["holes"]:
                uses = {(use["owner"], use["part"]) for use in hole["uses"]}
                if hole["sort"] == "predicate":
                    unchecked |= {use for use in uses if use[0][0] not in "!#"}
                    # A function of a dialect's has that dialect's namespace.
                    if re.match(r"it calls '(?!(::)?(llvm|std)::).*\w::\w", hole["reason"]):
                        calling |= uses & unchecked
        checked = total - len(unchecked)
        share = checked / (total - len(calling))
        print(f"{checked} of {total} are checked; {share:.1%} without the {len(calling)} that call")
        self.assertGreaterEqual(share, 0.95)


TYPES = [
    *("i1", "i8", "i32", "i64", "si32", "ui8", "index", "f16", "bf16", "f32", "f64", "f8E5M2"),
    *("complex<f32>", "tuple<i32>", "none", "(i32) -> i32", "vector<f32>", "vector<4xi1>"),
    *("vector<4xi32>", "vector<4xf32>", "vector<[4]xf32>", "vector<2x2xf16>", "tensor<f32>"),
    *("tensor<4xi1>", "tensor<4xi32>", "tensor<?xindex>", "tensor<2x?xf32>", "tensor<*xf32>"),
    *("tensor<0xf32>", "memref<4xf32>", "memref<?x4xi8, 3>", "memref<*xf32>"),
]


def variants(program):
    """The program with each other type in place of its first argument's, wherever that is."""
    first = re.search(r"%0: (.*?)(, %1|\) \{)", program)
    if not first or first[1].startswith("!"):
        return []
    old = rf"(?<![\w<.]){re.escape(first[1])}(?![\w>])"
    return [re.sub(old, new, program) for new in TYPES if new != first[1]]


class OtherTypes(unittest.TestCase):
    def test_an_import_refuses_no_more_than_stock_and_without_holes_no_less(self):
        cases = defaultdict(list)
        for line in Path(__file__).with_name("stock-cases.jsonl").read_text().splitlines():
            case = json.loads(line)
            if case["variant"] == "minimal":
                cases[case["dialect"]] += [(case["op"], v) for v in variants(case["program"])]
        wrong, exact = [], 0
        for dialect, programs in cases.items():
            description = describe(dialect)
            harmless = re.compile(r":(folder|canonicalizer|syntax)$|^directive:")
            holes = (h for h in description["holes"] if not harmless.search(h["name"]))
            open_ = {use["owner"] for hole in holes for use in hole["uses"]}
            partial = {
                op["name"] for op in description["ops"] if open_ & {op["name"], *op["implements"]}
            }
            texts = [text for _, text in programs]
            pattern = rf"(?<![\w.%@]){dialect}(?=\.\w)|(?<=[#!]){dialect}(?=<)"
            renamed = [re.sub(pattern, f"td_{dialect}", text) for text in texts]
            outcomes = run_each([STOCK], texts), run_each(command(dialect), renamed)
            for (op, text), stock, mine in zip(programs, *outcomes, strict=True):
                is_whole = f"td_{dialect}.{op}" not in partial
                exact += is_whole
                if mine.crashed or (mine.error and stock.text):
                    wrong.append(f"{text}\n{mine.error}")
                elif is_whole and stock.error and mine.text:
                    wrong.append(f"{text}\nstock: {stock.error}")
        print(f"{sum(map(len, cases.values()))} programs, {exact} of ops without holes")
        self.assertGreater(exact, 1000)
        self.assertEqual(len(wrong), 0, "\n\n".join(wrong[:: len(wrong) // 20 + 1]))
