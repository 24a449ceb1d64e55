"""Optimises and runs programs, many to a process."""

import os
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lowering import EXIT, EXIT_DECLARATION, lower_functions

LLVM_BIN = Path(os.environ.get("LLVM_BIN", "/usr/lib/llvm-22/bin"))
MLIR_OPT = str(LLVM_BIN / "mlir-opt")
# Copying before each write needs no analysis, and so no facts.
TO_LLVM = (
    "one-shot-bufferize{copy-before-write allow-unknown-ops allow-return-allocs-from-loops"
    " unknown-type-conversion=identity-layout-map},"
    "convert-bufferization-to-memref,expand-strided-metadata,lower-affine,convert-scf-to-cf,"
    "finalize-memref-to-llvm{use-generic-functions},convert-to-llvm,reconcile-unrealized-casts"
)
# A stack trace with symbols would take seconds for each crash of mlir-opt.
ENVIRONMENT = {**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"}
ENTRY_TYPE = "(i32, i32) -> ()"
SYMBOL = re.compile(rf'(?!{EXIT})(@|sym_name = ")')
UNRUNNABLE = "cannot be lowered: "

# The sections of the optimiser's answer. Of several errors it has the first, and otherwise the last.
Answer = dict[str, str]


@dataclass(frozen=True)
class Case:
    facts: tuple[str, ...]
    passes: tuple[str, ...]
    program: str


class ToolFailure(Exception):
    """The text is the tool's first error."""

    def __init__(self, message: str) -> None:
        super().__init__(message.rpartition("error: ")[2])
        place = re.match(r"<stdin>:(\d+):", message)
        self.line = int(place[1]) if place else 0


def output_of(command: list[str], data: bytes, seconds: int = 600) -> bytes:
    try:
        result = subprocess.run(
            command, input=data, capture_output=True, timeout=seconds, env=ENVIRONMENT
        )
    except subprocess.TimeoutExpired:
        raise ToolFailure("hangs") from None
    if result.returncode != 0:
        message = result.stderr.decode(errors="replace").partition("\n")[0]
        raise ToolFailure(message or f"exit {result.returncode}")
    return result.stdout


def stock_opt(passes: str, program: str, *options: str, seconds: int = 600) -> bytes:
    command = [MLIR_OPT, "--mlir-disable-threading", f"--pass-pipeline=builtin.module({passes})"]
    return output_of([*command, *options], program.encode(), seconds)


def read_answer(text: str) -> Answer:
    answer: Answer = {}
    for section in text.split("\n#")[1:]:
        name, _, body = section.partition("\n")
        if name != "error" or name not in answer:
            answer[name] = body.strip()
    return answer


@dataclass(frozen=True)
class Toolchain:
    optimiser: str
    runtime: str

    def list_facts(self) -> list[str]:
        return sorted(set(output_of([self.optimiser, "--list-facts"], b"").decode().split()))

    def optimise(self, cases: Sequence[Case]) -> list[Answer]:
        request = "".join(
            f"{' '.join(case.facts)}\n{';'.join(case.passes)}\n{' '.join(case.program.split())}\n"
            for case in cases
        )
        reply = output_of([self.optimiser], request.encode()).decode(errors="replace")
        return [read_answer(text) for text in reply.split("\n#end\n")[:-1]]

    def run(self, programs: Sequence[str]) -> dict[str, str]:
        """Maps each program, in the generic form, to what it prints or to why it cannot run."""
        outputs, lowered = {}, {}
        for program in dict.fromkeys(programs):
            try:
                lowered[program] = lower_functions(program)
            except (ValueError, IndexError) as error:
                outputs[program] = f"{UNRUNNABLE}{error}"
        outputs.update(zip(lowered, self.run_lowered(list(lowered.values())), strict=True))
        return outputs

    def run_lowered(self, programs: list[str]) -> list[str]:
        if not programs:
            return []
        try:
            return self.run_together(programs)
        except ToolFailure as failure:
            reason, culprit = f"{UNRUNNABLE}{failure}", failure.line - 1
        if len(programs) == 1:
            return [reason]
        if 0 <= culprit < len(programs):
            outputs = self.run_lowered(programs[:culprit] + programs[culprit + 1 :])
            return [*outputs[:culprit], reason, *outputs[culprit:]]
        middle = len(programs) // 2
        return self.run_lowered(programs[:middle]) + self.run_lowered(programs[middle:])

    def run_together(self, programs: list[str]) -> list[str]:
        # One program to a line, so that an error says which is at fault.
        lines = [
            SYMBOL.sub(rf"\1p{index}_", text).replace("\n", " ")
            for index, text in enumerate(programs)
        ]
        lines += [EXIT_DECLARATION, f"func.func private @runProgram({ENTRY_TYPE})"]
        lines.append("func.func @main() {")
        for index in range(len(programs)):
            lines.append(f"%{index} = func.constant @p{index}_main : {ENTRY_TYPE}")
            lines.append(f"func.call @runProgram(%{index}) : ({ENTRY_TYPE}) -> ()")
        lines.append("return }")
        module = stock_opt(TO_LLVM, "\n".join(lines), "--emit-bytecode", "--verify-each=false")
        runner = [str(LLVM_BIN / "mlir-runner"), "-O0", "--entry-point-result=void"]
        return output_of([*runner, f"--shared-libs={self.runtime}"], module).decode().splitlines()
