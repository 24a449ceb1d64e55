"""Shapes of code in which a wrong conclusion shows, and which chance seldom puts together."""

from control_statements import LESS, branch, jump, yield_from
from data_statements import compare, condition, new_buffer, number, position, show
from writer import CELL, I32, Value, Writer

IDENTITY, MAYBE_GLOBAL = "@identity", "@maybe_global"


def write_identity(w: Writer) -> None:
    """The function gives its argument, or a copy of it."""
    result = buffer = Value("%buffer", w.value_types[-1])
    w.lines.append(f"func.func private {IDENTITY}(%buffer: {buffer.type}) -> {buffer.type} {{")
    if w.chance(0.8 if w.memory == "deallocated" else 0.3):
        first = w.compute("memref.load", buffer, *position(w, buffer))
        is_new = compare(w, LESS, first, w.constant(3))
        if w.chance(0.5):
            never = w.compute("arith.constant", type_="i1", properties="value = false")
            result = w.compute("u.obtain", is_new, never, buffer, type_=buffer.type)
        else:
            copy = w.compute("u.copy", buffer, type_=buffer.type)
            result = w.compute("u.select", is_new, copy, buffer, type_=buffer.type)
    w.lines.append(f"func.return {result.name} : {buffer.type} }}")


def write_maybe_global(w: Writer) -> None:
    type_, is_global = w.value_types[-1], Value("%isGlobal", "i1")
    w.lines.append(f"func.func private {MAYBE_GLOBAL}(%isGlobal: i1) -> {type_} {{")
    buffer = new_buffer(w, type_, "alloc")
    if w.chance(0.5):
        result = w.compute("u.or_global", is_global, buffer, type_=type_)
    else:
        result = w.compute("u.obtain", condition(w), is_global, buffer, type_=type_)
    w.lines.append(f"func.return {result.name} : {type_} }}")


def read_maybe_global(w: Writer) -> None:
    """Deallocation has the caller free the result, so that must become a copy."""
    callee = f"callee = {MAYBE_GLOBAL}"
    show(w, w.compute("func.call", condition(w), type_=w.value_types[-1], properties=callee))


def alias_of(w: Writer, buffer: Value) -> Value:
    """Deallocation may make this a copy, so nothing may be stored to `buffer` afterwards."""
    name = w.one_of("u.view", "u.select", "u.call", "u.fixed_call", "u.status_call")
    if name == "u.view":
        return w.compute(name, buffer, type_=buffer.type)
    if name == "u.select":
        return w.compute(name, condition(w), buffer, buffer, type_=buffer.type)
    token = [number(w)] if name == "u.status_call" else []
    results = w.new_values([I32] * len(token) + [buffer.type], buffer.depth)
    w.emit(name, [*token, buffer], results, f" <{{callee = {IDENTITY}}}>")
    return results[-1]


def read_through_alias(w: Writer) -> None:
    buffer = new_buffer(w, w.value_types[-1], "alloc")
    show(w, alias_of(w, buffer))
    if w.memory == "freed":
        w.emit(w.either("memref.dealloc", "u.free"), [buffer])


def start_loop(w: Writer, inits: list[Value]) -> tuple[int, list[Value], list[Value]]:
    operands = [w.constant(0), w.constant(3), w.constant(1), *inits]
    arguments = w.new_values([I32, *(init.type for init in inits)])
    start = w.open_regions()
    w.label(w.fresh("^"), arguments)
    return start, operands, arguments


def rotate_buffers(w: Writer) -> None:
    """Each iteration reads the buffer of the one before, after it has filled its own."""
    name, type_ = w.either("scf.for", "u.for", "u.fixed_for"), w.value_types[-1]
    start, operands, (counter, previous) = start_loop(w, [new_buffer(w, type_, "alloc")])
    with w.nested([counter]):
        buffer = new_buffer(w, type_, "alloc")
        for index in (0, 1):
            w.emit("memref.store", [counter, buffer, *position(w, buffer, index)])
        show(w, previous)
        yield_from(w, name, [alias_of(w, buffer) if w.chance(0.8) else buffer])
    results = w.new_values([type_])
    w.close_regions(start, name, operands, results)
    w.keep(*results)


def accumulate(w: Writer) -> None:
    """The carried value looks constant until an analysis has gone round the loop."""
    name = w.either("scf.for", "u.for", "u.fixed_for", "u.isolated_for")
    start, operands, (counter, total) = start_loop(w, [w.constant(w.one_of(0, 1, 2))])
    with w.nested([counter, total], is_isolated=name == "u.isolated_for"):
        show(w, w.compute(w.one_of("u.scale", "u.add", "arith.maxsi"), number(w), total))
        yield_from(w, name, [w.compute(w.either("arith.addi", "u.add"), total, w.constant(2))])
    results = w.new_values([I32])
    w.close_regions(start, name, operands, results)
    w.keep(*results)


def store_on_one_path(w: Writer) -> None:
    """To promote the cell, `mem2reg` must add an operand to each branch."""
    cell, stores, join = new_buffer(w, CELL, "alloca"), w.fresh("^"), w.fresh("^")
    branch(w, condition(w), [stores, join], [[], []])
    w.label(stores)
    w.emit(w.either("memref.store", "u.store"), [number(w), cell])
    jump(w, join, [])
    w.label(join)
    show(w, cell)
