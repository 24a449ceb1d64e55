"""Reads IR as MLIR prints it in the generic form: one op, label or brace to a line."""

import re
from dataclasses import dataclass, field

HEAD = re.compile(r'(?:(.*?) = )?"([\w.]+)"\((.*?)\)(?:\[(.*?)\])?(?: <\{(.*)\}>)?(.*)')
RESULT_GROUP = re.compile(r"%(\w+):(\d+) =")


@dataclass
class Block:
    label: str = ""
    arguments: list[str] = field(default_factory=list)
    types: list[str] = field(default_factory=list)
    ops: list["Op"] = field(default_factory=list)


Region = list[Block]


@dataclass
class Op:
    name: str
    results: list[str]
    operands: list[str]
    successors: list[str]
    properties: str
    attributes: str = ""
    operand_types: list[str] = field(default_factory=list)
    result_types: list[str] = field(default_factory=list)
    regions: list[Region] = field(default_factory=list)

    def get(self, name: str) -> str | None:
        """Returns the text of a property, which is empty for a unit attribute."""
        for entry in split_list(self.properties):
            key, _, value = entry.partition(" = ")
            if key == name:
                return value
        return None


def split_outside_brackets(text: str, separator: str) -> list[str]:
    parts: list[str] = []
    depth = 0
    for piece in text.split(separator):
        if depth:
            parts[-1] += separator + piece
        else:
            parts.append(piece)
        depth += sum(map(piece.count, "(<[{")) - sum(map(piece.count, ")>]}")) + piece.count("->")
    return parts


def split_list(text: str) -> list[str]:
    return split_outside_brackets(text, ", ") if text else []


def split_function_type(text: str) -> tuple[list[str], list[str]]:
    inputs, results = split_outside_brackets(text, " -> ")
    return split_list(inputs[1:-1]), split_list(results[1:-1] if results[0] == "(" else results)


def finish(op: Op, tail: str) -> None:
    op.attributes, _, signature = tail.rpartition(" : ")
    op.operand_types, op.result_types = split_function_type(signature)


def parse_label(line: str) -> Block:
    label, _, arguments = line.partition("  //")[0].removesuffix(":").partition("(")
    pairs = [argument.partition(": ") for argument in split_list(arguments[:-1])]
    return Block(label, [pair[0] for pair in pairs], [pair[2] for pair in pairs])


def name_each_result(text: str) -> str:
    def spell_out(group: re.Match[str]) -> str:
        return ", ".join(f"%r{group[1]}_{index}" for index in range(int(group[2]))) + " ="

    return re.sub(r"%(\w+)#(\d+)", r"%r\1_\2", RESULT_GROUP.sub(spell_out, text))


def parse(text: str) -> Op:
    top = Op("", [], [], [], "", regions=[[]])
    open_ops = [top]
    for line in map(str.strip, name_each_result(text).strip().splitlines()):
        region = open_ops[-1].regions[-1]
        if line.startswith("^"):
            region.append(parse_label(line))
        elif line == "}, {":
            open_ops[-1].regions.append([])
        elif line.startswith("})"):
            finish(open_ops.pop(), line[2:])
        elif head := HEAD.fullmatch(line):
            results, name, operands, successors, properties, tail = head.groups("")
            op = Op(
                name, split_list(results), split_list(operands), split_list(successors), properties
            )
            if not region:
                region.append(Block())
            region[-1].ops.append(op)
            if tail == " ({":
                op.regions.append([])
                open_ops.append(op)
            else:
                finish(op, tail)
        else:
            raise ValueError(f"cannot read: {line}")
    return top.regions[0][0].ops[0]
