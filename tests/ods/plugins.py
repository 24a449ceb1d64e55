"""Makes a batch of definitions, and compiles it into a plugin for each side."""

import os
import re
import subprocess
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from definitions import Definition, Scope
from enums import make_enum
from kinds import make_kind
from ops import make_op

HERE = Path(__file__).resolve().parent
LLVM = Path(os.environ.get("LLVM_BIN", "/usr/lib/llvm-22/bin")).parent
GENERATORS = (
    *("dialect-decls", "dialect-defs", "enum-decls", "enum-defs", "attrdef-decls"),
    *("attrdef-defs", "typedef-decls", "typedef-defs", "op-decls", "op-defs"),
)


@dataclass
class Batch:
    seed: int
    size: int
    is_wild: bool
    # How often each definition has been refused, and so drawn again.
    attempts: Counter[int] = field(default_factory=Counter)

    def draw(self) -> list[Definition]:
        scope = Scope(self.is_wild)
        definitions = []
        for number in range(self.size):
            make = make_enum if number % 10 == 0 else make_op if number % 2 else make_kind
            random = Random(f"{self.seed} {number} {self.attempts[number]}")
            definitions.append(make(random, scope, number))
            scope.sorts += definitions[-1].sorts
            scope.type_sorts += definitions[-1].type_sorts
        return definitions


def run_tablegen(definitions: list[Definition], folder: Path) -> set[int]:
    """Gives the definitions whose formats it refuses."""
    lines = [
        'include "Prelude.td"\n',
        *(each.ods.replace("\n", " ") + "\n" for each in definitions),
    ]
    (folder / "O.td").write_text("".join(lines))
    refused = set()
    for generator in GENERATORS:
        command = [
            f"{LLVM}/bin/mlir-tblgen",
            f"-gen-{generator}",
            "-asmformat-error-is-fatal=false",
        ]
        command += ["-dialect=o", "-attrdefs-dialect=o", "-typedefs-dialect=o"]
        command += [f"-I{HERE}", f"-I{LLVM}/include", "O.td", "-o", f"{generator}.inc"]
        outcome = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        refused |= {int(line) - 2 for line in re.findall(r"^O\.td:(\d+):", outcome.stderr, re.M)}
        if outcome.returncode and not refused:
            raise RuntimeError(outcome.stderr)
    return refused


def compile_ods(batch: Batch, folder: Path, compiler: str) -> Path:
    while refused := run_tablegen(definitions := batch.draw(), folder):
        batch.attempts.update(refused)
    names = (f"class {each.name.upper()}Type;" for each in definitions if each.is_type)
    (folder / "type-names.inc").write_text(f"namespace o {{ {' '.join(names)} }}\n")
    for is_type, name in ((True, "type"), (False, "attribute")):
        (folder / f"{name}-builders.inc").write_text(
            "".join(
                f'if (mnemonic == "{each.name}") return {each.builder};\n'
                for each in definitions
                if each.builder and each.is_type == is_type
            )
        )
    flags = ["-std=c++17", "-w", "-shared", "-fPIC", "-fno-exceptions", "-DNDEBUG"]
    flags += [f"-I{folder}", f"-I{LLVM}/include"]
    subprocess.run([compiler, *flags, HERE / "OdsPlugin.cpp", "-o", folder / "ods.so"], check=True)
    return folder / "ods.so"


def compile_ours(definitions: list[Definition], folder: Path) -> Path:
    text = f'#include "Directives.h"\nstatic GraftAttributeConstraint enums[{len(definitions)}];\n'
    for each in definitions:
        text += f"static void {each.name}(GraftDialect dialect) {{\n{each.c}}}\n"
    names = "".join(f"{each.name}, " for each in definitions)
    text += f"void (*const definitions[])(GraftDialect) = {{{names}NULL}};\n"
    (folder / "ours.c").write_text(text)
    includes = [f"-I{HERE}", f"-I{HERE.parent.parent}/capi/include", f"-I{LLVM}/include"]
    command = ["cc", "-shared", "-fPIC", *includes, "ours.c", "-o", "ours.so"]
    subprocess.run(command, check=True, cwd=folder)
    return folder / "ours.so"
