"""The state of a random program being written: its text, and the values in scope."""

import random
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from spelling import assign, commas, declare, signature

I32, CELL, PAIR = "i32", "memref<i32>", "memref<2xi32>"
BUFFERS = (CELL, PAIR)
T = TypeVar("T")


@dataclass(frozen=True)
class Value:
    name: str
    type: str = I32
    # A buffer lasts at least until the statement list at this depth ends. 0 outlasts the function.
    depth: int = 0


@dataclass(frozen=True)
class Function:
    name: str
    inputs: list[str]
    results: list[str]
    is_stock: bool


@dataclass
class Scope:
    values: list[Value]
    depth: int
    # Whether the region may have more blocks.
    may_branch: bool
    to_free: list[Value] = field(default_factory=list)


def names(values: Sequence[Value]) -> list[str]:
    return [value.name for value in values]


def types(values: Sequence[Value]) -> list[str]:
    return [value.type for value in values]


def deepest(values: Sequence[Value]) -> int:
    return max((value.depth for value in values), default=0)


Statement = Callable[["Writer"], None]


class Writer:
    """Each statement has its own random numbers, so leaving one out changes little else."""

    def __init__(self, rng: random.Random, memory: str, omitted: frozenset[int]) -> None:
        self.rng = rng
        self.memory = memory
        self.omitted = omitted
        self.statement_ids: list[int] = []
        self.statements: list[Statement] = []
        self.user_share = rng.choice([0.3, 0.6, 0.9])
        self.value_types = [I32]
        self.lines: list[str] = []
        self.functions: list[Function] = []
        self.scope = Scope([], 0, may_branch=True)

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def one_of(self, *choices: T) -> T:
        return self.rng.choice(choices)

    def is_user(self) -> bool:
        return self.chance(self.user_share)

    def either(self, stock: str, *user: str) -> str:
        return self.one_of(*user) if self.is_user() else stock

    def some_types(self, least: int, most: int) -> list[str]:
        return self.rng.choices(self.value_types, k=self.rng.randint(least, most))

    def fresh(self, sigil: str) -> str:
        return f"{sigil}n{self.rng.getrandbits(48):012x}"

    def new_values(self, value_types: Sequence[str], depth: int = 0) -> list[Value]:
        return [Value(self.fresh("%"), t, depth if t in BUFFERS else 0) for t in value_types]

    def emit(
        self,
        name: str,
        operands: Sequence[Value] = (),
        results: Sequence[Value] = (),
        extra: str = "",
    ) -> None:
        self.lines.append(
            f'{assign(names(results))}"{name}"({commas(names(operands))}){extra}'
            f" : {signature(types(operands), types(results))}"
        )

    def compute(self, name: str, *operands: Value, type_: str = I32, properties: str = "") -> Value:
        (result,) = self.new_values([type_], deepest(operands))
        self.emit(name, operands, [result], f" <{{{properties}}}>" if properties else "")
        return result

    def constant(self, number: int) -> Value:
        name = "u.const" if self.chance(self.user_share / 3) else "arith.constant"
        return self.compute(name, properties=f"value = {number} : i32")

    def keep(self, *values: Value) -> None:
        self.scope.values.extend(values)

    def find(self, type_: str, max_depth: int = 99) -> Value | None:
        """Often the latest value, so that values form chains."""
        found = [v for v in self.scope.values if v.type == type_ and v.depth <= max_depth]
        is_latest, salt = self.chance(0.4), self.rng.getrandbits(32) | 1
        if not found or is_latest:
            return found[-1] if found else None
        return min(found, key=lambda value: zlib.crc32(value.name.encode()) * salt % 2**32)

    def label(self, name: str, arguments: Sequence[Value] = ()) -> None:
        self.lines.append(f"{name}({declare(names(arguments), types(arguments))}):")

    @contextmanager
    def own_numbers(self, key: str | None = None) -> Iterator[int]:
        outer, seed = self.rng, zlib.crc32(key.encode()) if key else self.rng.getrandbits(48)
        self.rng = random.Random(seed)
        yield seed
        self.rng = outer

    @contextmanager
    def nested(
        self, arguments: Sequence[Value] = (), may_branch: bool = False, is_isolated: bool = False
    ) -> Iterator[None]:
        outer = self.scope
        visible = [*([] if is_isolated else outer.values), *arguments]
        self.scope = Scope(visible, outer.depth + 1, may_branch)
        yield
        self.scope = outer

    def write(self, statement: Statement, probability: float = 1, key: str | None = None) -> None:
        """With a key, the statement's numbers do not depend on how many came before it."""
        with self.own_numbers(key) as identity:
            if self.chance(probability) and identity not in self.omitted:
                self.statement_ids.append(identity)
                statement(self)

    def open_regions(self) -> int:
        self.lines.append("")
        return len(self.lines) - 1

    def close_regions(
        self, start: int, name: str, operands: Sequence[Value], results: Sequence[Value]
    ) -> None:
        """The results are known only once the regions have been written."""
        self.lines[start] = f'{assign(names(results))}"{name}"({commas(names(operands))}) ({{'
        self.lines.append(f"}}) : {signature(types(operands), types(results))}")
