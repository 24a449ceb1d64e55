"""Statements that compute, and that use memory. No buffer is read unset, or after its end."""

from dataclasses import replace

from writer import BUFFERS, CELL, I32, PAIR, Value, Writer

STACK_OR_HEAP = "operandSegmentSizes = array<i32: 0, 0>"


def number(w: Writer) -> Value:
    with w.own_numbers():
        found = w.find(I32)
        return found if found and w.chance(0.8) else w.constant(w.one_of(0, 1, 2, 3, 7, -1, 40))


def compare(w: Writer, predicate: int, lhs: Value, rhs: Value) -> Value:
    return w.compute("arith.cmpi", lhs, rhs, type_="i1", properties=f"predicate = {predicate}")


def condition(w: Writer) -> Value:
    if w.chance(0.1):
        return w.compute(
            "arith.constant", type_="i1", properties=f"value = {w.one_of('true', 'false')}"
        )
    return compare(w, w.rng.randrange(10), number(w), number(w))


def pick(w: Writer, type_: str, max_depth: int = 99) -> Value:
    if type_ == I32:
        return number(w)
    with w.own_numbers():
        found = w.find(type_, max_depth)
        return found or new_buffer(w, type_, "alloc")


def pick_each(w: Writer, value_types: list[str], max_depth: int = 99) -> list[Value]:
    return [pick(w, type_, max_depth) for type_ in value_types]


def show(w: Writer, value: Value) -> None:
    if value.type in BUFFERS:
        value = w.compute(w.either("memref.load", "u.load"), value, *position(w, value))
    if value.type == I32:
        w.lines.append(f"vector.print {value.name} : i32")


def print_value(w: Writer) -> None:
    show(w, pick(w, w.one_of(*w.value_types)))


def stock_arithmetic(w: Writer) -> None:
    name = w.one_of("addi", "subi", "muli", "andi", "maxsi", "minsi")
    w.keep(w.compute(f"arith.{name}", number(w), number(w)))


def select_number(w: Writer) -> None:
    w.keep(
        w.compute(
            w.either("arith.select", "arith.select", "u.select"), condition(w), number(w), number(w)
        )
    )


def user_arithmetic(w: Writer) -> None:
    w.keep(w.compute(w.one_of("u.add", "u.scale"), number(w), number(w)))


def repeated_unary(w: Writer) -> None:
    name, value = w.one_of("u.mask", "u.flip"), number(w)
    for _ in range(w.rng.randint(1, 3)):
        value = w.compute(name, value, properties=f"value = {w.one_of(3, 6)} : i32")
        w.keep(value)


def safe_division(w: Writer) -> None:
    divisor = w.compute("arith.ori", number(w), w.constant(w.one_of(1, 2)))
    w.keep(w.compute("u.div", number(w), divisor))


def position(w: Writer, buffer: Value, index: int | None = None) -> list[Value]:
    if buffer.type == CELL:
        return []
    index = w.one_of(0, 1) if index is None else index
    return [w.compute("arith.constant", type_="index", properties=f"value = {index} : index")]


def new_buffer(w: Writer, type_: str, kind: str) -> Value:
    name = w.either(f"memref.{kind}", f"u.{kind}")
    buffer = w.compute(name, type_=type_, properties="" if name[0] == "u" else STACK_OR_HEAP)
    for index in range(2 if type_ == PAIR else 1):
        name = w.either("memref.store", "u.store")
        w.emit(name, [number(w), buffer, *position(w, buffer, index)])
    return buffer


def some_buffer(w: Writer) -> Value:
    return pick(w, w.value_types[-1])


def keep_heap_buffer(w: Writer, buffer: Value) -> None:
    is_freed = w.memory == "freed" and w.chance(0.8)
    w.keep(replace(buffer, depth=w.scope.depth if is_freed else 0))
    if is_freed:
        w.scope.to_free.append(buffer)


def free_buffers(w: Writer) -> None:
    for buffer in w.scope.to_free:
        w.emit(w.either("memref.dealloc", "u.free"), [buffer])


def allocate(w: Writer) -> None:
    if w.chance(0.9 if w.memory == "stack" else 0.15):
        w.keep(replace(new_buffer(w, w.value_types[-1], "alloca"), depth=w.scope.depth))
    else:
        keep_heap_buffer(w, new_buffer(w, w.value_types[-1], "alloc"))


def copy(w: Writer) -> None:
    source = some_buffer(w)
    keep_heap_buffer(w, w.compute("u.copy", source, type_=source.type))


def obtain(w: Writer) -> None:
    """It is never freed by hand, since it may be no new buffer."""
    source = some_buffer(w)
    if w.chance(0.4):
        w.keep(w.compute("u.or_global", condition(w), source, type_=source.type))
    else:
        w.keep(w.compute("u.obtain", condition(w), condition(w), source, type_=source.type))


def load(w: Writer) -> None:
    buffer = some_buffer(w)
    w.keep(w.compute(w.either("memref.load", "u.load"), buffer, *position(w, buffer)))


def store(w: Writer) -> None:
    buffer = some_buffer(w)
    w.emit(w.either("memref.store", "u.store"), [number(w), buffer, *position(w, buffer)])


def view(w: Writer) -> None:
    source = some_buffer(w)
    w.keep(w.compute("u.view", source, type_=source.type))


def select_buffer(w: Writer) -> None:
    name, first, second = w.either("arith.select", "u.select"), some_buffer(w), some_buffer(w)
    w.keep(w.compute(name, condition(w), first, second, type_=first.type))
