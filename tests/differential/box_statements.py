"""Statements on `!u.box`, a tensor type of the dialect's own, which MLIR cannot copy."""

from collections.abc import Sequence

from control_statements import body, trip_bound
from data_statements import condition, number, position, show
from writer import I32, Statement, Value, Writer

BOX = "!u.box"
HELPER = "@on_box"


def new_box(w: Writer) -> Value:
    """Two of them are often equal, for `cse` to merge."""
    numbers = [number(w), number(w)] if w.chance(0.5) else [w.constant(1), w.constant(2)]
    return w.compute("u.box", *numbers, type_=BOX)


def some_box(w: Writer) -> Value:
    with w.own_numbers():
        return w.find(BOX) or new_box(w)


def show_both(w: Writer, box: Value) -> None:
    for index in (0, 1):
        show(w, w.compute("u.extract", box, *position(w, box, index)))


def overwrite(w: Writer, box: Value) -> Value:
    value = w.constant(w.rng.randint(100, 199))
    return w.compute("u.insert", value, box, *position(w, box), type_=BOX)


def derive(w: Writer, box: Value) -> Value:
    name = w.one_of("u.insert", "u.insert", "u.tensor_view", "u.swap")
    return overwrite(w, box) if name == "u.insert" else w.compute(name, box, type_=BOX)


def read(w: Writer) -> None:
    show_both(w, some_box(w))


def write_alone(w: Writer) -> None:
    """Each box on the way has one user."""
    box = new_box(w) if w.chance(0.5) else w.compute("u.swap", some_box(w), type_=BOX)
    for _ in range(w.rng.randint(0, 3)):
        box = derive(w, box)
    show_both(w, box)
    w.keep(box)


def write_shared(w: Writer) -> None:
    old = some_box(w)
    new = derive(w, old)
    show_both(w, new)
    if w.chance(0.5):
        show_both(w, old)
    w.keep(new)


def select(w: Writer) -> None:
    name = w.either("arith.select", "u.select")
    w.keep(w.compute(name, condition(w), some_box(w), some_box(w), type_=BOX))


def region_of(w: Writer, name: str, operands: list[Value], arguments: Sequence[Value]) -> None:
    start = w.open_regions()
    w.label(w.fresh("^"), arguments)
    with w.nested(arguments):
        body(w, [])
        w.emit("scf.yield" if name == "scf.for" else "u.tensor_yield", [some_box(w)])
    results = w.new_values([BOX])
    w.close_regions(start, name, operands, results)
    w.keep(*results)


def scope(w: Writer) -> None:
    region_of(w, "u.tensor_scope", [], [])


def loop(w: Writer) -> None:
    operands = [w.constant(0), trip_bound(w), w.constant(1), some_box(w)]
    region_of(w, "scf.for", operands, w.new_values([I32, BOX]))


def write_helper(w: Writer) -> None:
    """It gives its argument, a new box, or one box twice."""
    box = Value("%box", BOX)
    w.lines.append(f"func.func private {HELPER}(%box: {BOX}) -> ({BOX}, {BOX}) {{")
    first = derive(w, box) if w.chance(0.7) else box
    w.emit("func.return", [first, w.one_of(box, first, w.compute("u.swap", first, type_=BOX))])
    w.lines.append("}")


def call(w: Writer) -> None:
    results = w.new_values([BOX, BOX])
    name = "u.call" if w.chance(0.05) else "func.call"
    w.emit(name, [some_box(w)], results, f" <{{callee = {HELPER}}}>")
    show_both(w, derive(w, results[0]) if w.chance(0.2) else results[0])
    show_both(w, results[1])
    w.keep(*results)


def prepare(w: Writer) -> list[Statement]:
    """Gives the statements of one program. One of them may get it refused."""
    risky = w.one_of(read, write_shared, write_shared, select, scope, loop, call, call)
    if risky is call:
        write_helper(w)
    return [write_alone, write_alone, read, read, risky]
