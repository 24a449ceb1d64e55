"""Opt tools as servers of Harness.cpp, and the rounds in which they are timed."""

import os
import statistics
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("GRAFT_BUILD", HERE.parent / "build"))
LLVM_BIN = Path(os.environ.get("LLVM_BIN", "/usr/lib/llvm-22/bin"))


class Server:
    def __init__(self, tool: list[str], source: str = os.devnull) -> None:
        flags = [
            f"--load-pass-plugin={BUILD}/lib/libbench-harness.so",
            "--pass-pipeline=builtin.module(bench-serve)",
            "-o",
            os.devnull,
        ]
        self.process = subprocess.Popen(
            [*tool, *flags, source], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def start(self, work: str, threads: int, path: Path) -> None:
        print(work, threads, path, file=self.process.stdin, flush=True)

    def finish(self) -> tuple[int, str]:
        assert self.process.stdout
        answer = self.process.stdout.readline().split()
        if not answer:
            sys.exit(f"{self.process.args!s} failed")
        return int(answer[0]), answer[1]

    def close(self) -> None:
        self.process.communicate()


Figures = dict[str, list[int]]


def measure(
    inputs: dict[str, tuple[Server, Path]],
    work: str | dict[str, str],
    threads: int,
    rounds: int,
    compare: bool = True,
) -> Figures:
    """The first round warms up. Each one starts with another tool. `work` may be one for each."""
    names = list(inputs)
    figures: Figures = {name: [] for name in names}
    for number in range(rounds + 1):
        digests = {}
        order = names[number % len(names) :] + names[: number % len(names)]
        # On one core the scheduler interleaves them, so a change in its speed meets all alike.
        for group in [order] if threads == 1 else [[name] for name in order]:
            for name in group:
                server, path = inputs[name]
                server.start(work if isinstance(work, str) else work[name], threads, path)
            for name in group:
                figure, digests[name] = inputs[name][0].finish()
                figures[name].append(figure)
        if compare and len(set(digests.values())) != 1:
            sys.exit(f"the outputs of {work} differ: {digests}")
    return {name: values[1:] for name, values in figures.items()}


def report(
    workload: str, figures: Figures, count: int, unit: str, base: str = "c++"
) -> dict[str, float]:
    ratios = {}
    for name, values in figures.items():
        each = [value / other for value, other in zip(values, figures[base], strict=True)]
        ratios[name] = statistics.median(each)
        print(
            f"{workload:24}{name:10}{statistics.median(values) / count:9.1f} {unit:9}{ratios[name]:6.2f}x  ({min(each):.2f} to {max(each):.2f})",
            flush=True,
        )
    return ratios
