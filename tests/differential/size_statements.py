"""Statements in which the size of a buffer is an operand of affine ops."""

from data_statements import number, show
from writer import Value, Writer

INDEX = "index"
BELOW = "affine_set<(d0)[s0] : (s0 - d0 - 1 >= 0)>"


def sized_buffer(w: Writer, size: Value) -> Value:
    sizes = "operandSegmentSizes = array<i32: 1, 0>"
    return w.compute("memref.alloc", size, type_="memref<?xi32>", properties=sizes)


def some_size(w: Writer) -> Value:
    small = w.compute("arith.andi", number(w), w.constant(3))
    return w.compute("arith.index_cast", small, type_=INDEX)


def show_sum(w: Writer, first: Value, second: Value) -> None:
    formula = "map = affine_map<(d0, d1) -> (d0 * 10 + d1)>"
    total = w.compute("affine.apply", first, second, type_=INDEX, properties=formula)
    show(w, w.compute("arith.index_cast", total))


def measure(w: Writer) -> None:
    size = some_size(w)
    show_sum(w, w.compute("u.length", sized_buffer(w, size), type_=INDEX), size)


def measure_in_loop(w: Writer) -> None:
    """The buffer is from outside the loop, or has a new size in each iteration."""
    buffer, is_inside = sized_buffer(w, some_size(w)), w.chance(0.5)
    (counter,) = w.new_values([INDEX])
    w.lines.append(f"affine.for {counter.name} = 0 to 3 {{")
    length = w.compute("u.length", sized_buffer(w, counter) if is_inside else buffer, type_=INDEX)
    show_sum(w, length, length)
    # Only the size of a buffer at the top of a function can be a symbol.
    if not is_inside and w.scope.depth == 1 and w.chance(0.5):
        w.lines.append(f"affine.if {BELOW}({counter.name})[{length.name}] {{")
        show_sum(w, length, counter)
        w.lines.append("}")
    w.lines.append("}")
