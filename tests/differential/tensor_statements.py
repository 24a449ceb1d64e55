"""Statements on tensors. Of the dialect's ops with regions, only one yields them."""

from control_statements import body, trip_bound
from data_statements import condition, number, position, show
from writer import I32, Value, Writer

TENSOR = "tensor<2xi32>"


def new_tensor(w: Writer) -> Value:
    if w.chance(0.2):
        return w.compute(
            "arith.constant", type_=TENSOR, properties=f"value = dense<[11, 12]> : {TENSOR}"
        )
    return w.compute("tensor.from_elements", number(w), number(w), type_=TENSOR)


def some_tensor(w: Writer) -> Value:
    with w.own_numbers():
        return w.find(TENSOR) or new_tensor(w)


def create(w: Writer) -> None:
    w.keep(new_tensor(w))


def extract(w: Writer) -> None:
    tensor = some_tensor(w)
    value = w.compute(w.either("tensor.extract", "u.extract"), tensor, *position(w, tensor))
    w.keep(value)
    show(w, value)


def insert(w: Writer) -> None:
    """Often reads both the old tensor and the new, which shows a write wrongly made in place."""
    name, old = w.either("tensor.insert", "u.insert"), some_tensor(w)
    (index,) = position(w, old)
    if w.chance(0.5):
        show(w, w.compute("tensor.extract", old, index))
    new = w.compute(name, w.constant(w.rng.randint(100, 199)), old, index, type_=TENSOR)
    w.keep(new)
    if w.chance(0.5):
        show(w, w.compute("tensor.extract", new, index))


def view(w: Writer) -> None:
    w.keep(w.compute("u.tensor_view", some_tensor(w), type_=TENSOR))


def yielding_region(w: Writer, terminator: str, arguments: list[Value]) -> None:
    w.label(w.fresh("^"), arguments)
    with w.nested(arguments):
        body(w, [])
        w.emit(terminator, [some_tensor(w)])


def finish(w: Writer, start: int, name: str, operands: list[Value]) -> None:
    results = w.new_values([TENSOR])
    w.close_regions(start, name, operands, results)
    w.keep(*results)


def scope(w: Writer) -> None:
    start = w.open_regions()
    yielding_region(w, "u.tensor_yield", [])
    finish(w, start, "u.tensor_scope", [])


def conditional(w: Writer) -> None:
    test, start = condition(w), w.open_regions()
    yielding_region(w, "scf.yield", [])
    w.lines.append("}, {")
    yielding_region(w, "scf.yield", [])
    finish(w, start, "scf.if", [test])


def loop(w: Writer) -> None:
    operands = [w.constant(0), trip_bound(w), w.constant(1), some_tensor(w)]
    start = w.open_regions()
    yielding_region(w, "scf.yield", w.new_values([I32, TENSOR]))
    finish(w, start, "scf.for", operands)
