"""Statements that take one element of a tensor as a tensor, or put one back."""

from control_statements import trip_bound, yield_from
from data_statements import number, position, show
from tensor_statements import TENSOR, extract, insert, some_tensor
from writer import I32, Statement, Value, Writer

PART = "tensor<1xi32>"
DYNAMIC = -(2**63)
Offset = int | Value


def some_offset(w: Writer) -> Offset:
    if w.chance(0.7):
        return w.one_of(0, 1)
    bit = w.compute("arith.andi", number(w), w.constant(1))
    return w.compute("arith.index_cast", bit, type_="index")


def at_offset(w: Writer, name: str, tensors: list[Value], offset: Offset, type_: str) -> Value:
    dynamic = [offset] if isinstance(offset, Value) else []
    properties = (
        f"operandSegmentSizes = array<i32: {'1, ' * len(tensors)}{len(dynamic)}, 0, 0>,"
        f" static_offsets = array<i64: {DYNAMIC if dynamic else offset}>,"
        " static_sizes = array<i64: 1>, static_strides = array<i64: 1>"
    )
    return w.compute(name, *tensors, *dynamic, type_=type_, properties=properties)


def take(w: Writer, whole: Value, offset: Offset) -> Value:
    name = w.either("tensor.extract_slice", "u.slice", "u.slice", "u.slice", "u.noisy_slice")
    return at_offset(w, name, [whole], offset, PART)


def put(w: Writer, part: Value, whole: Value, offset: Offset) -> Value:
    name = w.either("tensor.insert_slice", "u.insert_slice")
    return at_offset(w, name, [part, whole], offset, TENSOR)


def read(w: Writer, tensor: Value, index: int = 0) -> Value:
    return w.compute(w.either("tensor.extract", "u.extract"), tensor, *position(w, tensor, index))


def write(w: Writer, value: Value, part: Value) -> Value:
    name = w.either("tensor.insert", "u.insert")
    return w.compute(name, value, part, *position(w, part, 0), type_=PART)


def show_both(w: Writer, tensor: Value) -> None:
    for index in (0, 1):
        show(w, read(w, tensor, index))


def take_part(w: Writer) -> None:
    w.keep(take(w, some_tensor(w), some_offset(w)))


def put_part(w: Writer) -> None:
    part = w.find(PART) or take(w, some_tensor(w), some_offset(w))
    w.keep(put(w, part, some_tensor(w), some_offset(w)))
    show(w, read(w, part))


def update(w: Writer, whole: Value, offsets: list[Offset]) -> Value:
    """Mostly puts a part back where it was, and sometimes reads what it has replaced."""
    offset = w.one_of(*offsets)
    old = take(w, whole, offset)
    new = write(w, w.compute("arith.addi", read(w, old), w.constant(w.rng.randint(1, 9))), old)
    if w.chance(0.2):
        show(w, read(w, take(w, whole, w.one_of(*offsets))))
    result = put(w, new, whole, offset if w.chance(0.85) else w.one_of(*offsets))
    if w.chance(0.2):
        show(w, read(w, w.one_of(old, new, whole)))
    return result


def update_once(w: Writer) -> None:
    result = update(w, some_tensor(w), [some_offset(w), some_offset(w)])
    show_both(w, result)
    w.keep(result)


def update_in_loop(w: Writer) -> None:
    name = "u.for" if w.chance(0.05) else "scf.for"
    offsets = [some_offset(w), some_offset(w)]
    operands = [w.constant(0), trip_bound(w), w.constant(1), some_tensor(w)]
    arguments, start = w.new_values([I32, TENSOR]), w.open_regions()
    w.label(w.fresh("^"), arguments)
    with w.nested(arguments):
        whole = arguments[1]
        if w.chance(0.15):
            offsets.append(some_offset(w))
        for _ in range(w.one_of(1, 1, 2)):
            whole = update(w, whole, offsets)
        yield_from(w, name, [whole])
    results = w.new_values([TENSOR])
    w.close_regions(start, name, operands, results)
    show_both(w, results[0])
    w.keep(*results)


def fill_empty(w: Writer) -> None:
    """The part could be computed where it will be put, unless the old one is still read."""
    whole, offset = some_tensor(w), some_offset(w)
    part = write(w, number(w), w.compute("tensor.empty", type_=PART))
    if w.chance(0.4):
        show_both(w, whole)
    result = put(w, part, whole, offset)
    show_both(w, result)
    w.keep(result, part)


STATEMENTS: list[Statement] = [
    insert,
    extract,
    take_part,
    put_part,
    update_once,
    update_in_loop,
    update_in_loop,
    fill_empty,
]
