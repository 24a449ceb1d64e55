"""Pieces of MLIR's syntax."""

from collections.abc import Iterable, Sequence


def commas(items: Iterable[str]) -> str:
    return ", ".join(items)


def assign(results: Sequence[str]) -> str:
    return f"{commas(results)} = " if results else ""


def signature(inputs: Iterable[str], results: Iterable[str]) -> str:
    return f"({commas(inputs)}) -> ({commas(results)})"


def declare(names: Sequence[str], types: Sequence[str]) -> str:
    return commas(f"{name}: {type_}" for name, type_ in zip(names, types, strict=True))


def typed(names: Sequence[str], types: Sequence[str]) -> str:
    return f"{commas(names)} : {commas(types)}" if names else ""
