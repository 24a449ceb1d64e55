"""Turns a seed into a case: a program, a pipeline and a subset of the facts."""

import random
import re
from dataclasses import dataclass
from functools import partial

import box_statements as boxes
import cast_statements as casts
import control_statements as control
import data_statements as data
import idiom_statements as idioms
import size_statements as sizes
import slice_statements as slices
import tensor_statements as tensors
from pipelines import add_extra_passes, random_pipeline
from spelling import signature
from toolchain import Case
from writer import CELL, I32, PAIR, Function, Statement, Writer, types

# What becomes of a program's buffers. It decides which passes may run.
MEMORY = ["none", "none", "none", "stack", "leaked", "leaked", "freed", "deallocated", "tensors"]
MEMORY += ["deallocated", "slices", "slices", "boxes", "spaces", "measured"]
# Without these facts, most programs of a kind would be refused.
NEEDED = {
    "deallocated": re.compile(r"(Effects?|Call|Branch|ReturnLike|RegionTerminator|Ownership)$"),
    "slices": re.compile(r"Bufferizable$"),
    "boxes": re.compile(r"(TensorLike|describeOperand|describeValue)$"),
}
# The ops that passes build for an op, whose facts count too.
BUILT = {
    "casting_call": ["cast"],
    "insert_slice": ["slice"],
    "noisy_slice": ["noise"],
    "box": ["alloc", "load", "store"],
}
ALWAYS: list[Statement] = [data.stock_arithmetic, data.select_number, data.print_value]
WITH_MEMORY: list[Statement] = [data.allocate, data.allocate, data.load, data.store]
OPTIONAL: list[Statement] = [
    data.user_arithmetic,
    data.repeated_unary,
    data.safe_division,
    control.guarded_division,
    control.for_loop,
    control.for_loop,
    idioms.accumulate,
    control.while_loop,
    control.conditional,
    control.scope,
    casts.integer_cast,
    control.apply_lambda,
    *(partial(control.where_allowed, statement) for statement in control.BRANCHING),
]
OPTIONAL_WITH_MEMORY: list[Statement] = [data.view, data.select_buffer, data.copy, data.obtain]
WITH_TENSORS: list[Statement] = [tensors.create, tensors.insert, tensors.insert, tensors.extract]
OPTIONAL_WITH_TENSORS: list[Statement] = [
    tensors.view,
    tensors.scope,
    tensors.conditional,
    tensors.loop,
    control.for_loop,
]


@dataclass(frozen=True)
class Recipe:
    """A case, in a form from which parts can be dropped."""

    seed: int
    facts: tuple[str, ...]
    passes: tuple[str, ...]
    omitted: frozenset[int] = frozenset()

    def case(self) -> Case:
        program = text_of(write_program(self.seed, self.omitted))
        subjects = {"dialect", "const", *re.findall(r'["!]u\.(\w+)', program)}
        subjects.update(*(BUILT[name] for name in subjects & BUILT.keys()))
        facts = tuple(fact for fact in self.facts if fact.partition(".")[0] in subjects)
        return Case(facts, self.passes, program)


def memory_of(seed: int) -> str:
    return MEMORY[seed % len(MEMORY)]


def is_nested(seed: int) -> bool:
    return seed % 11 == 10


def has_fixed_entry(seed: int) -> bool:
    """Whether `main` is an op that is always public."""
    return seed % 7 == 6


def write_function(w: Writer, function: Function, own_op: str) -> None:
    is_main = function.name == "main"
    visibility = (
        ""
        if is_main or own_op == "u.local_func" or w.chance(0.2)
        else ', sym_visibility = "private"'
    )
    arguments = w.new_values(function.inputs)
    w.lines.append(
        f'"{"func.func" if function.is_stock else own_op}"() <{{sym_name = "{function.name}",'
        f" function_type = {signature(types(arguments), function.results)}{visibility}}}> ({{"
    )
    w.label(w.fresh("^"), arguments)
    # Passes that bufferize functions take only `func.return`.
    is_plain = w.memory in ("slices", "boxes") and w.chance(0.9)
    stops = not is_main and not is_plain and w.chance(0.07)
    name = "func.return" if function.is_stock and (is_plain or w.chance(0.8)) else "u.return"
    with w.nested(arguments, may_branch=True):
        results = control.function_body(w, arguments, function.results, 7 if is_main else 4)
        if stops:
            control.stop(w)
        else:
            w.emit(name, results)
    w.lines.append("}) : () -> ()")
    w.functions.append(function)


def write_program(seed: int, omitted: frozenset[int]) -> Writer:
    w = Writer(random.Random(f"program {seed}"), memory_of(seed), omitted)
    # Few kinds of op in each program, or nearly every program would have one that is refused.
    w.statements = ALWAYS + w.rng.sample(OPTIONAL, w.rng.randint(2, 4))
    if w.memory == "tensors":
        w.statements += WITH_TENSORS + w.rng.sample(OPTIONAL_WITH_TENSORS, 2)
    elif w.memory == "slices":
        w.statements += slices.STATEMENTS + w.rng.sample(OPTIONAL_WITH_TENSORS, 1)
    elif w.memory == "boxes":
        w.statements += boxes.prepare(w)
    elif w.memory != "none":
        w.value_types = [I32, w.one_of(CELL, CELL, PAIR)]
        w.statements += WITH_MEMORY + w.rng.sample(OPTIONAL_WITH_MEMORY, w.rng.randint(0, 2))
        if w.memory == "spaces":
            w.statements += [casts.far_buffer, casts.far_buffer, casts.far_buffer, data.view]
        if w.memory == "measured":
            w.statements += [sizes.measure, sizes.measure_in_loop, data.safe_division]
        if w.memory == "deallocated" and w.chance(0.5):
            idioms.write_maybe_global(w)
            w.statements += [data.obtain, partial(control.where_allowed, control.obtain_and_jump)]
            w.statements.append(idioms.read_maybe_global)
        if w.memory == "stack":
            w.statements += [partial(control.where_allowed, idioms.store_on_one_path)] * 2
        elif w.chance(0.7 if w.memory == "deallocated" else 0.4):
            idioms.write_identity(w)
            w.statements += [idioms.read_through_alias, idioms.rotate_buffers]
    helpers = [
        Function(f"f{index}", w.some_types(0, 2), w.some_types(0, 2), w.chance(0.7))
        for index in range(w.one_of(0, 1, 1, 2, 3))
    ]
    w.statements += [control.call, w.one_of(control.call, casts.casting_call)] if helpers else []
    for function in helpers:
        w.write(
            partial(write_function, function=function, own_op=w.one_of("u.func", "u.local_func"))
        )
    with w.own_numbers():
        main = Function("main", [I32, I32], [], w.chance(0.9) and not has_fixed_entry(seed))
        write_function(w, main, "u.entry" if has_fixed_entry(seed) else "u.func")
    if is_nested(seed):
        w.lines = ["module {", "module @inner {", *w.lines, "}", "}"]
    return w


def text_of(w: Writer) -> str:
    numbers: dict[str, int] = {}
    return re.sub(
        r"\bn[0-9a-f]{12}\b",
        lambda name: f"n{numbers.setdefault(name[0], len(numbers))}",
        "\n".join(w.lines),
    )


def recipe_of(seed: int, all_facts: list[str]) -> Recipe:
    rng = random.Random(f"pipeline {seed}")
    passes = random_pipeline(rng, memory_of(seed))
    add_extra_passes(rng, passes, has_fixed_entry(seed))
    if is_nested(seed):
        # From outside, MLIR bufferizes a nested module without analysing it, all in place.
        # And the module itself would become private.
        inside = ("one-shot-bufferize", "symbol-privatize")
        passes = [
            f"builtin.module({p})" if rng.random() < 0.5 or p.startswith(inside) else p
            for p in passes
        ]
    share = rng.choice([0.3, 0.5, 0.7, 0.85, 0.95])
    needed = NEEDED.get(memory_of(seed)) if rng.random() < 0.8 else None
    facts = [f for f in all_facts if rng.random() < share or (needed and needed.search(f))]
    if memory_of(seed) == "boxes" and needed:
        # MLIR's verifier takes only a builtin type as a destination.
        facts = [fact for fact in facts if fact != "insert.Destination"]
    return Recipe(seed, tuple(facts), tuple(passes))
