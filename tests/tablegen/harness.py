"""Running an opt tool on many programs, and comparing what it prints."""

import re
import shutil
import subprocess
import sys
from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate, zip_longest

import api

LLVM = api.LLVM_BIN.parent
GENERIC = "--mlir-print-op-generic"
LOCAL = "--mlir-print-local-scope"  # No aliases: a dialect chooses those in C++.
MARKER = "// -----\n"
TIMEOUT_SECONDS = 120
MAX_BATCH = 1000  # So that only a hang meets the time limit, even on a busy machine.
TIMED_OUT = 124
VALUE = r"%[\w.$-]+"

Run = subprocess.CompletedProcess[bytes]


@dataclass(frozen=True)
class Outcome:
    """What a tool printed for one program, or why it printed nothing."""

    text: str = ""
    error: str = ""
    crashed: bool = False


def find_tool(name: str) -> str:
    return shutil.which(name) or sys.exit(f"{name}: no such program")


def run(command: list[str], source: bytes = b"") -> Run:
    try:
        return subprocess.run(command, input=source, capture_output=True, timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        return Run(command, TIMED_OUT, b"", b"error: timed out")
    except OSError as error:
        sys.exit(f"{command[0]}: {error.strerror}")


def complaint(done: Run) -> str:
    """One line on why a run failed."""
    lines = done.stderr.decode(errors="replace").splitlines()
    errors = [line for line in lines if "error" in line.lower()]
    return f"exit {done.returncode}: {(errors or lines or ['no message'])[0]}"


def run_each(command: list[str], programs: list[str]) -> list[Outcome]:
    """Runs many programs in one process. A batch that crashes is halved to find the culprits."""
    if not programs:
        return []
    if len(programs) > MAX_BATCH:
        return run_each(command, programs[:MAX_BATCH]) + run_each(command, programs[MAX_BATCH:])
    chunks = [program.rstrip() + "\n" for program in programs]
    done = run([*command, "--split-input-file", LOCAL], MARKER.join(chunks).encode())
    texts = [text.strip() for text in done.stdout.decode(errors="replace").split(MARKER)]
    if len(texts) == len(chunks) and done.returncode == (0 if all(texts) else 1):
        last_lines = list(accumulate(chunk.count("\n") + 1 for chunk in chunks))
        errors: dict[int, str] = {}
        stderr = done.stderr.decode(errors="replace")
        for line, message in re.findall(r"<stdin>:(\d+):\d+: error: (.*)", stderr):
            errors.setdefault(bisect_left(last_lines, int(line)), message)
        return [Outcome(t, "" if t else errors.get(i, "refused")) for i, t in enumerate(texts)]
    if len(programs) == 1 or done.returncode == TIMED_OUT:
        return [Outcome(error=complaint(done), crashed=True)] * len(programs)
    half = len(programs) // 2
    return run_each(command, programs[:half]) + run_each(command, programs[half:])


def number_values(text: str) -> str:
    """Names SSA values by first mention, so that only who uses what is compared."""

    def spell_out(group: re.Match[str]) -> str:
        return ", ".join(f"{group[1]}#{i}" for i in range(int(group[2])))

    numbers: dict[str, int] = {}
    text = re.sub(rf"({VALUE}):(\d+)(?=,| =)", spell_out, text)
    return re.sub(rf"{VALUE}(#\d+)?", lambda v: f"%{numbers.setdefault(v[0], len(numbers))}", text)


def difference(expected: str, got: Outcome) -> str:
    """The first line that differs, SSA names aside, or "" if none does."""
    if got.error:
        return got.error
    sides = (number_values(text.strip()).splitlines() for text in (expected, got.text))
    for wanted, found in zip_longest(*sides, fillvalue=""):
        if wanted != found:
            return f"\n    expected: {wanted.strip()}\n    got:      {found.strip()}"
    return ""
