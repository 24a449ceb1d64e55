"""Reads the public C headers, for the tests that must leave no function out."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = ROOT / "capi" / "include"
LLVM_BIN = Path(os.environ.get("LLVM_BIN", "/usr/lib/llvm-22/bin"))
LLVM_INCLUDE = LLVM_BIN.parent / "include"
BUILD = Path(os.environ.get("GRAFT_BUILD", ROOT / "build"))


@dataclass(frozen=True)
class Parameter:
    type: str
    name: str


@dataclass(frozen=True)
class Function:
    result: str
    name: str
    parameters: list[Parameter]
    declaration: str


def headers(include: Path = INCLUDE) -> list[Path]:
    return sorted((include / "mlir-graft").rglob("*.h"))


def _code(include: Path) -> str:
    text = "\n".join(header.read_text() for header in headers(include))
    text = re.sub(r"//.*", "", text)
    return re.sub(r"^#.*", "", text.replace("\\\n", ""), flags=re.M)


def _parameter(text: str) -> Parameter:
    pointer = re.fullmatch(r"(.*)\(\*(\w+)\)(.*)", text)
    if pointer:
        return Parameter(f"{pointer[1]}(*){pointer[3]}", pointer[2])
    name = re.findall(r"\w+", text)[-1]
    return Parameter(text.removesuffix(name).strip(), name)


def functions(include: Path = INCLUDE) -> list[Function]:
    found = []
    for written in re.findall(r"GRAFT_API\s+([^;]+);", _code(include)):
        declaration = " ".join(written.split()).replace("( ", "(")
        parts = re.fullmatch(r"(.*?)(graft\w+)\((.*)\)", declaration)
        if not parts:
            raise ValueError(f"cannot read the declaration {declaration}")
        texts = [] if parts[3] == "void" else parts[3].split(", ")
        found.append(
            Function(parts[1].strip(), parts[2], list(map(_parameter, texts)), declaration)
        )
    return found


def structs(include: Path = INCLUDE) -> dict[str, list[str]]:
    """The fields of each struct that is no handle."""
    found = {}
    for name, written in re.findall(r"typedef struct (\w+) \{(.*?)\}", _code(include), re.S):
        body = written.replace("GRAFT_MODEL_HEADER", "structSize; userData; destroy")
        found[name] = [_parameter(" ".join(field.split())).name for field in body.split(";")[:-1]]
    return found


def models(include: Path = INCLUDE) -> dict[str, list[Function]]:
    """The callbacks of each model, in the order of its struct."""
    pattern = r"typedef struct (\w+) \{\s*GRAFT_MODEL_HEADER;(.*?)\}"
    return {
        name: [_callback(name, " ".join(field.split())) for field in body.split(";")[:-1]]
        for name, body in re.findall(pattern, _code(include), re.S)
    }


def _callback(model: str, declaration: str) -> Function:
    parts = re.fullmatch(r"GraftError \(\*(\w+)\)\( ?(void \*userData\b.*)\)", declaration)
    if not parts:
        raise ValueError(f"{model} has a field that is no callback: {declaration}")
    parameters = list(map(_parameter, parts[2].split(", ")))
    return Function("GraftError", parts[1], parameters, declaration)


def enumerators(include: Path = INCLUDE) -> list[str]:
    bodies = re.findall(r"enum \{(.*?)\}", _code(include), re.S)
    return [name for body in bodies for name in re.findall(r"(\w+) =", body)]
