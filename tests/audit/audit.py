"""Judge what a transformation makes of programs whose calls have values of their own.

The tool must fail with an error, or give a program that prints what the original prints. To run a
program, each `twin.call` is written out as a `func.call` and an addition. What stock mlir-opt
cannot get right on the written-out original is not the tool's fault, as long as the calls survive.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import api

STOCK = str(api.LLVM_BIN / "mlir-opt")
RUNNER = [
    str(api.LLVM_BIN / "mlir-runner"),
    "--entry-point-result=void",
    f"--shared-libs={next(api.LLVM_BIN.parent.glob('lib/libmlir_c_runner_utils.so*'))}",
]
BUFFERIZE = "one-shot-bufferize{bufferize-function-boundaries}"
LOWER = (
    "convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,"
    "convert-to-llvm,reconcile-unrealized-casts"
)
# Stock bufferization drops the value that `ml_program.global_store` stores.
GLOBALS = {
    r"ml_program.global private mutable @seen.*": 'memref.global "private" @seen : memref<i32>  = uninitialized',
    r"ml_program.global_store @seen = %(\w+) : i32": r"%to\1 = memref.get_global @seen : memref<i32>  memref.store %\1, %to\1[] : memref<i32>",
    r"%(\w+) = ml_program.global_load @seen : i32": r"%from\1 = memref.get_global @seen : memref<i32>  %\1 = memref.load %from\1[] : memref<i32>",
}
CALL = re.compile(
    r'%(\w+)(?::\d+)? = "twin\.call"\((.*?)\) <\{(.*?)\}>.*? : \((.*?)\) -> \(?(.*?)\)?$', re.M
)

Outcome = subprocess.CompletedProcess[str]


def run(command: list[str], text: str) -> Outcome:
    return subprocess.run(
        command,
        input=text,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=120,
        check=False,
    )


def write_out(text: str) -> str:
    def expand(call: re.Match[str]) -> str:
        name, operands, attributes, operand_types, result_types = call.groups()
        callee = re.findall(r"@\w+", attributes)[0]
        end = -sum(map(int, re.findall(r"extra = (\d+)", attributes))) or None
        types = result_types.split(", ")
        position = len(types) - 1 if "status_last" in attributes else 0
        forwarded = f"%forwarded{name}:{len(types) - 1} = " if len(types) > 1 else ""
        del types[position]
        values = [f"%forwarded{name}#{index}" for index in range(len(types))]
        values.insert(position, f"%status{name}")
        dialect = "llvm" if f"llvm.func {callee}(" in text else "func"
        return (
            f"{forwarded}{dialect}.call {callee}({', '.join(operands.split(', ')[1:end])})"
            f" : ({', '.join(operand_types.split(', ')[1:end])}) -> ({', '.join(types)})\n"
            f"%offset{name} = arith.constant 1000 : i32\n"
            f"%status{name} = arith.addi {operands.split(', ')[0]}, %offset{name} : i32\n"
            f"%{name}:{len(values)} = builtin.unrealized_conversion_cast {', '.join(values)}"
            f" : {result_types} to {result_types}"
        )

    return run([STOCK, "--reconcile-unrealized-casts"], CALL.sub(expand, text)).stdout


def execute(text: str) -> list[str] | None:
    """What the program prints, if it can be run."""
    for pattern, replacement in GLOBALS.items():
        text = re.sub(pattern, replacement, text)
    lower = f"{BUFFERIZE},{LOWER}" if "tensor<" in text else LOWER
    result = run(RUNNER, run([STOCK, f"--pass-pipeline=builtin.module({lower})"], text).stdout)
    return result.stdout.split() if result.returncode == 0 else None


@dataclass(frozen=True)
class Trial:
    """A way to transform a program: a flag of the tool, and a transform script if it needs one."""

    name: str
    flag: str
    script: str = ""

    def apply(self, tool: str, text: str) -> Outcome:
        if not self.script:
            return run([tool, self.flag], text)
        with tempfile.NamedTemporaryFile("w", suffix=".mlir") as library:
            library.write(self.script)
            library.flush()
            preload = f"--transform-preload-library=transform-library-paths={library.name}"
            return run([tool, preload, self.flag], text)


class Sample:
    def __init__(self, tool: str, path: Path) -> None:
        self.tool = tool
        self.name = path.stem
        self.text = run([tool], path.read_text()).stdout
        self.plain = write_out(self.text)
        self.expected = re.findall(r"// PRINTS: (.*)", path.read_text())[0].split()
        if execute(self.plain) != self.expected:
            sys.exit(f"{path} prints {execute(self.plain)}")

    def judge(self, trial: Trial) -> str:
        result = trial.apply(self.tool, self.text)
        if result.returncode == 1 and result.stderr.strip():
            return "refused"
        if result.returncode == 0 and result.stdout == self.text:
            return "unchanged"
        if result.returncode == 0 and '"graft.' not in result.stdout:
            if execute(write_out(result.stdout)) == self.expected:
                return "correct"
        stock = trial.apply(STOCK, self.plain)
        if result.returncode != 0:
            return "crashes stock too" if stock.returncode == result.returncode else "CRASH"
        keeps_calls = "call" not in stock.stdout or "twin.call" in result.stdout
        if keeps_calls and execute(stock.stdout) != self.expected:
            return "unrunnable or wrong in stock too"
        return "WRONG"


def audit(tool: str, trials: list[Trial], noun: str, verbose: bool) -> int:
    """Prints the faults and a tally, and returns the exit code."""
    samples = [Sample(tool, path) for path in sorted(Path(__file__).parent.glob("programs/*.mlir"))]
    pairs = list(product(trials, samples))
    tally: Counter[str] = Counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = pool.map(lambda pair: pair[1].judge(pair[0]), pairs)
        for (trial, sample), verdict in zip(pairs, verdicts, strict=True):
            tally[verdict] += 1
            if verdict.isupper() or (verbose and verdict != "unchanged"):
                print(f"{verdict}: {trial.name} on {sample.name}", flush=True)
    print(
        f"{len(trials)} {noun}: "
        + ", ".join(f"{count} {verdict}" for verdict, count in tally.most_common())
    )
    return 1 if tally["WRONG"] or tally["CRASH"] or not tally["correct"] else 0
