"""Statements that cast integers, or the memory space of a buffer."""

from control_statements import callee_and_values
from data_statements import STACK_OR_HEAP, number, position, show
from writer import I32, PAIR, Value, Writer

WIDTHS = (I32, I32, "i8", "i64")


def cast(w: Writer, value: Value, type_: str) -> Value:
    return w.compute("u.cast", value, type_=type_)


def integer_cast(w: Writer) -> None:
    large = w.compute("arith.muli", number(w), w.constant(100))
    w.keep(cast(w, cast(w, large, w.one_of(*WIDTHS)), I32))


def casting_call(w: Writer) -> None:
    """An `i64` argument has high bits that the call must drop."""
    if not w.functions:
        return
    callee, arguments, results = callee_and_values(w)
    for index, argument in enumerate(arguments):
        if argument.type == I32:
            value = cast(w, argument, w.one_of(*WIDTHS))
            if value.type == "i64":
                high = w.compute("arith.constant", type_="i64", properties=f"value = {3 << 32}")
                value = w.compute("arith.addi", value, high, type_="i64")
            arguments[index] = value
    results = [Value(r.name, w.one_of(*WIDTHS)) if r.type == I32 else r for r in results]
    w.emit("u.casting_call", arguments, results, f" <{{callee = @{callee.name}}}>")
    w.keep(*(cast(w, r, I32) if r.type in WIDTHS else r for r in results))


def far_buffer(w: Writer) -> None:
    """A buffer of another memory space, which the program uses through a cast."""
    type_ = w.value_types[-1]
    far = w.compute("memref.alloc", type_=type_.replace(">", ", 1>"), properties=STACK_OR_HEAP)
    name = w.either(
        "memref.memory_space_cast", "u.space_cast", "u.space_cast", "u.noisy_space_cast"
    )
    if type_ == PAIR and name.startswith("u.") and w.chance(0.3):
        far = w.compute("memref.cast", far, type_="memref<?xi32, 1>")
    buffer = w.compute(name, far, type_=type_)
    for index in range(2 if type_ == PAIR else 1):
        w.emit(
            w.either("memref.store", "u.store"), [number(w), buffer, *position(w, buffer, index)]
        )
    if w.chance(0.5):
        buffer = w.compute(w.either("memref.cast", "u.view"), buffer, type_=type_)
    show(w, buffer)
    w.keep(buffer)
