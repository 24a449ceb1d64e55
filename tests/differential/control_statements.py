"""Statements with regions, branches or calls. Loops run a few times, and nothing recurses."""

from collections.abc import Callable, Sequence
from functools import partial

from data_statements import (
    compare,
    condition,
    free_buffers,
    new_buffer,
    number,
    pick_each,
    show,
    some_buffer,
)
from spelling import commas, signature
from writer import BUFFERS, I32, Function, Value, Writer, deepest, types

MAX_DEPTH = 3
NOT_EQUAL, LESS = 1, 2


def body(w: Writer, result_types: list[str], most: int = 3) -> list[Value]:
    """Fills the current scope, and gives values that outlast it."""
    for _ in range(w.rng.randint(1, most) if w.scope.depth <= MAX_DEPTH else 0):
        w.write(w.one_of(*w.statements))
    results = pick_each(w, result_types, w.scope.depth - 1)
    free_buffers(w)
    return results


def carried(w: Writer, value_types: list[str]) -> list[Value]:
    """A later iteration may bring any buffer that outlasts the loop."""
    return w.new_values(value_types, w.scope.depth)


def yield_from(w: Writer, owner: str, values: Sequence[Value]) -> None:
    w.emit("u.yield" if owner.startswith("u.") else "scf.yield", values)


def trip_bound(w: Writer) -> Value:
    if w.chance(0.6):
        return w.constant(w.one_of(0, 1, 2, 3, 3, 4))
    return w.compute("arith.andi", number(w), w.constant(3))


def for_loop(w: Writer) -> None:
    name = w.either("scf.for", "u.for", "u.for", "u.fixed_for", "u.isolated_for")
    value_types = w.some_types(1, 1) if name == "u.fixed_for" else w.some_types(0, 2)
    bounds = [w.constant(w.one_of(0, 0, 1)), trip_bound(w), w.constant(w.one_of(1, 1, 2))]
    inits, arguments = pick_each(w, value_types), carried(w, [I32, *value_types])
    start = w.open_regions()
    w.label(w.fresh("^"), arguments)
    with w.nested(arguments, is_isolated=name == "u.isolated_for"):
        yielded = body(w, value_types, 4)
        yield_from(w, name, yielded)
    results = w.new_values(value_types, deepest(inits + yielded))
    w.close_regions(start, name, bounds + inits, results)
    w.keep(*results)


def while_loop(w: Writer) -> None:
    name, in_types, out_types = (
        w.either("scf.while", "u.while"),
        w.some_types(0, 2),
        w.some_types(0, 2),
    )
    bound, inits = trip_bound(w), [w.constant(0), *pick_each(w, in_types)]
    before, after = carried(w, [I32, *in_types]), carried(w, [I32, *out_types])
    start = w.open_regions()
    w.label(w.fresh("^"), before)
    with w.nested(before):
        passed = [before[0], *body(w, out_types, 2)]
        w.emit(name.replace("while", "condition"), [compare(w, LESS, before[0], bound), *passed])
    w.lines.append("}, {")
    w.label(w.fresh("^"), after)
    with w.nested(after):
        yielded = body(w, in_types)
        yield_from(w, name, [w.compute("arith.addi", after[0], w.constant(1)), *yielded])
    results = w.new_values(types(passed), deepest(passed))
    w.close_regions(start, name, inits, results)
    w.keep(*results)


def choose(
    w: Writer, test: Value, value_types: list[str], first: Callable[[], list[Value]]
) -> None:
    name, start, yielded = w.either("scf.if", "u.if"), w.open_regions(), []
    for arm in (first, partial(body, w, value_types, 2)):
        if arm is not first:
            w.lines.append("}, {")
        with w.nested():
            values = arm()
            yield_from(w, name, values)
        yielded += values
    results = w.new_values(value_types, deepest(yielded))
    w.close_regions(start, name, [test], results)
    w.keep(*results)


def conditional(w: Writer) -> None:
    value_types = w.some_types(0, 2)
    choose(w, condition(w), value_types, partial(body, w, value_types))


def guarded_division(w: Writer) -> None:
    dividend, divisor = number(w), number(w)
    test = compare(w, NOT_EQUAL, divisor, w.constant(0))
    choose(w, test, [I32], lambda: [w.compute("u.div", dividend, divisor)])


def scope(w: Writer) -> None:
    name = w.either("scf.execute_region", "u.scope", "u.isolated_scope", "u.tagged_scope")
    tags = [I32] if name == "u.tagged_scope" else []
    inits = pick_each(w, w.some_types(0, 2)) if name.startswith("u.") else []
    arguments = w.new_values(tags + types(inits), deepest(inits))
    start = w.open_regions()
    w.label(w.fresh("^"), arguments)
    with w.nested(arguments, may_branch=True, is_isolated=name == "u.isolated_scope"):
        yielded = body(w, w.some_types(0, 2))
        yield_from(w, name, yielded)
    results = w.new_values(tags + types(yielded), deepest(yielded))
    w.close_regions(start, name, inits, results)
    w.keep(*results)


def jump(w: Writer, target: str, values: list[Value]) -> None:
    name = w.either("cf.br", "u.br", "u.fixed_br" if len(values) == 1 else "u.br")
    w.emit(name, values, extra=f"[{target}]")


def branch(w: Writer, test: Value, targets: list[str], passed: list[list[Value]]) -> None:
    operands = [test, *passed[0], *passed[1]]
    name = w.either("cf.cond_br", "u.cond_br", "u.cond_br" if operands[1:] else "u.br_if")
    sizes = f" <{{operandSegmentSizes = array<i32: 1, {len(passed[0])}, {len(passed[1])}>}}>"
    w.emit(name, operands, extra=f"[{commas(targets)}]{'' if name == 'u.br_if' else sizes}")


def arm(w: Writer, label: str, arguments: list[Value], target: str, out: list[str]) -> list[Value]:
    w.label(label, arguments)
    with w.nested(arguments, may_branch=True):
        values = body(w, out, 2)
        jump(w, target, values)
    return values


def diamond(w: Writer) -> None:
    left, right, join = w.fresh("^"), w.fresh("^"), w.fresh("^")
    out, is_triangle = w.some_types(0, 2), w.chance(0.4)
    to_left = pick_each(w, w.some_types(0, 1))
    to_right = pick_each(w, out if is_triangle else types(to_left))
    branch(w, condition(w), [left, join if is_triangle else right], [to_left, to_right])
    joined = arm(w, left, w.new_values(types(to_left), deepest(to_left)), join, out)
    if not is_triangle:
        to_right = arm(w, right, w.new_values(types(to_right), deepest(to_right)), join, out)
    if w.chance(0.2):
        arm(w, w.fresh("^"), [], join, out)
    results = w.new_values(out, deepest(joined + to_right))
    w.label(join, results)
    w.keep(*results)


def branch_loop(w: Writer) -> None:
    header, repeat, done = w.fresh("^"), w.fresh("^"), w.fresh("^")
    bound, value_types = trip_bound(w), w.some_types(0, 1)
    jump(w, header, [w.constant(0), *pick_each(w, value_types)])
    arguments = carried(w, [I32, *value_types])
    w.label(header, arguments)
    w.keep(*arguments)
    branch(w, compare(w, LESS, arguments[0], bound), [repeat, done], [[], []])
    w.label(repeat)
    with w.nested(may_branch=True):
        values = body(w, value_types)
        jump(w, header, [w.compute("arith.addi", arguments[0], w.constant(1)), *values])
    w.label(done)


def tagged_jump(w: Writer) -> None:
    target, values = w.fresh("^"), pick_each(w, w.some_types(0, 2))
    w.emit("u.tagged_br", values, extra=f"[{target}]")
    arguments = w.new_values([I32, *types(values)], deepest(values))
    w.label(target, arguments)
    w.keep(*reversed(arguments))


def obtain_and_jump(w: Writer) -> None:
    target, source = w.fresh("^"), some_buffer(w)
    results = w.new_values([source.type], source.depth)
    w.emit("u.obtain_br", [condition(w), condition(w), source], results, f"[{target}]")
    w.label(target)
    w.keep(*results)


def stop(w: Writer) -> None:
    if w.chance(0.5):
        w.emit("u.trap")
    else:
        w.emit("u.exit", [number(w)])


def maybe_stop(w: Writer) -> None:
    stops, goes_on = w.fresh("^"), w.fresh("^")
    branch(w, condition(w), [stops, goes_on], [[], []])
    w.label(stops)
    stop(w)
    w.label(goes_on)


def callee_and_values(w: Writer) -> tuple[Function, list[Value], list[Value]]:
    callee = w.one_of(*w.functions)
    arguments = pick_each(w, callee.inputs)
    return callee, arguments, w.new_values(callee.results, deepest(arguments))


def call(w: Writer) -> None:
    if not w.functions:
        return
    callee, arguments, results = callee_and_values(w)
    is_unary = len(arguments) == len(results) == 1
    name = w.one_of("u.call", "u.status_call", "u.fixed_call" if is_unary else "u.call")
    if callee.is_stock:
        name = w.either("func.call", name)
    if name == "u.status_call":
        arguments, results = [number(w), *arguments], w.new_values([I32]) + results
    w.emit(name, arguments, results, f" <{{callee = @{callee.name}}}>")
    w.keep(*results)


def invoke(w: Writer) -> None:
    if not w.functions:
        return
    callee, arguments, results = callee_and_values(w)
    normal, error, join = w.fresh("^"), w.fresh("^"), w.fresh("^")
    properties = f"callee = @{callee.name}{w.one_of('', '', ', fails')}"
    w.emit("u.invoke", arguments, results, f"[{normal}, {error}] <{{{properties}}}>")
    w.label(normal)
    jump(w, join, results)
    joined = w.new_values(
        callee.results, deepest(results + arm(w, error, [], join, callee.results))
    )
    w.label(join, joined)
    w.keep(*joined)


def function_body(
    w: Writer, arguments: list[Value], result_types: list[str], most: int
) -> list[Value]:
    """Gives the values to return, having printed some of the others."""
    for _ in range(w.rng.randint(most // 2, most)):
        w.write(w.one_of(*w.statements))
    share = 0.25 if result_types else 0.7
    for value in w.scope.values[len(arguments) :]:
        w.write(partial(show, value=value), probability=share, key=value.name)
    if w.memory == "deallocated":
        # Deallocation returns a copy of any other buffer, which a later store could tell.
        results = [new_buffer(w, t, "alloc") if t in BUFFERS else number(w) for t in result_types]
    else:
        results = pick_each(w, result_types, 0)
    free_buffers(w)
    return results


def apply_lambda(w: Writer) -> None:
    arguments, result_types = w.new_values(w.some_types(0, 2)), w.some_types(1, 2)
    start = w.open_regions()
    w.label(w.fresh("^"), arguments)
    with w.nested(arguments, may_branch=True, is_isolated=True):
        w.emit(
            "u.return",
            function_body(w, arguments, result_types, 2 if w.scope.depth <= MAX_DEPTH else 0),
        )
    (function,) = w.new_values([signature(types(arguments), result_types)])
    w.close_regions(start, "u.lambda", [], [function])
    for _ in range(w.rng.randint(1, 2)):
        passed = pick_each(w, types(arguments))
        results = w.new_values(result_types, deepest(passed))
        w.emit("u.apply", [function, *passed], results)
        w.keep(*results)


BRANCHING = [diamond, branch_loop, tagged_jump, maybe_stop, invoke]


def where_allowed(statement: Callable[[Writer], None], w: Writer) -> None:
    if w.scope.may_branch:
        statement(w)
