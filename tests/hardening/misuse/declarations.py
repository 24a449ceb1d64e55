"""What the misuse matrix reads from the headers, and how its tables name arguments."""

import re
from collections.abc import Mapping
from typing import Generic, TypeVar

import api

T = TypeVar("T")

HEADERS = "".join(header.read_text() for header in api.headers())
FUNCTIONS = api.functions()
MODELS = {name for name, fields in api.structs().items() if "destroy" in fields}
# The highest value of each.
ENUMS = {
    name: max(map(int, re.findall(r"^ *Graft\w+ = (\d+)", body, re.M)))
    for name, body in re.findall(r"typedef int32_t (\w+);\s*enum \{(.*?)\};", HEADERS, re.S)
}
# The handles that a caller destroys, each with the function for that.
OWNED = {each.parameters[0].type: each.name for each in FUNCTIONS if each.name.endswith("Destroy")}
OWNED["MlirDialectRegistry"] = "mlirDialectRegistryDestroy"


def pointee(kind: str) -> str:
    return kind.removeprefix("const ").removesuffix(" *")


def is_handle(kind: str) -> bool:
    is_mlirs = re.fullmatch(r"Mlir\w+", kind) and not kind.startswith("MlirString")
    return bool(is_mlirs) or f"GRAFT_DEFINE_HANDLE({kind})" in HEADERS


def needs_a_callback(model: str) -> bool:
    """Whether the comments on the struct, or in it, say so."""
    (text,) = re.findall(rf"(?:///.*\n)*typedef struct {model} \{{[^}}]*", HEADERS)
    return bool(re.search(r"Required\.|are required|one callback", re.sub(r"\s*///", "", text)))


class Table(Generic[T]):
    """Maps patterns to values. The first pattern that matches a whole key counts.

    The key of an argument is as in "OpStateAddOperand.value", without `graft`.
    """

    def __init__(self, entries: Mapping[str, T]) -> None:
        self.entries = entries
        self.unused = set(entries)
        UNUSED.append(self.unused)

    def get(self, key: str) -> T | None:
        for pattern, value in self.entries.items():
            if re.fullmatch(pattern, key.removeprefix("graft")):
                self.unused.discard(pattern)
                return value
        return None


# The patterns of each table that have matched nothing yet.
UNUSED: list[set[str]] = []
