"""What the ops of the dialect `u` mean: their translation to stock ops, whatever was declared.

An op that a pass has left malformed raises a ValueError, or becomes IR that does not verify.
"""

from collections.abc import Callable
from itertools import count

from generic_form import Block, Op, Region, parse, split_function_type
from spelling import assign, commas, declare, signature, typed

EXIT = "@exitProgram"
EXIT_DECLARATION = f"func.func private {EXIT}(i32)"
TRAP_CODE = 99
# What ops make by themselves, where no edge passes a value.
ARGUMENT_TAG, RESULT_TAG = 5, 7
# What the noisy ops print, and what the global buffers start with.
NOISE, GLOBAL_FILL = 77, 55
# A vector has the meaning of a box with no bufferization.
BOX = "vector<2xi32>"
TYPES = {"!u.box": BOX, "!u.crate": "memref<2xi32>"}

RENAMED = {
    "u.const": "arith.constant",
    "u.add": "arith.addi",
    "u.div": "arith.divui",
    "u.alloc": "memref.alloc",
    "u.alloca": "memref.alloca",
    "u.free": "memref.dealloc",
    "u.load": "memref.load",
    "u.store": "memref.store",
    "u.view": "memref.cast",
    "u.select": "arith.select",
    "u.insert": "tensor.insert",
    "u.extract": "tensor.extract",
    "u.tensor_view": "tensor.cast",
    "u.slice": "tensor.extract_slice",
    "u.insert_slice": "tensor.insert_slice",
    "u.box": "vector.from_elements",
    "u.entry": "func.func",
    "u.local_func": "func.func",
    "u.tensor_yield": "scf.yield",
    "u.yield": "scf.yield",
    "u.condition": "scf.condition",
    "u.return": "func.return",
    "u.func": "func.func",
    "u.call": "func.call",
    "u.fixed_call": "func.call",
    "u.apply": "func.call_indirect",
    "u.br": "cf.br",
    "u.fixed_br": "cf.br",
    "u.cond_br": "cf.cond_br",
}

# These are filled in with the result and then the operands.
ON_BOXES = {
    "u.insert": "{0} = vector.insert {1}, {2}[{3}] : i32 into {box}",
    "u.extract": "{0} = vector.extract {1}[{2}] : i32 from {box}",
    "u.tensor_view": "{0} = vector.shuffle {1}, {1} [0, 1] : {box}, {box}",
    "u.swap": "{0} = vector.shuffle {1}, {1} [1, 0] : {box}, {box}",
    "bufferization.to_buffer": "{0} = memref.alloc() : memref<2xi32>\n"
    "{new} = arith.constant 0 : index\nvector.store {1}, {0}[{new}] : memref<2xi32>, {box}",
    "bufferization.to_tensor": "{new} = arith.constant 0 : index\n"
    "{0} = vector.load {1}[{new}] : memref<2xi32>, {box}",
}


def required(op: Op, name: str) -> str:
    value = op.get(name)
    if value is None:
        raise ValueError(f"{op.name} has lost its {name}")
    return value


def call(op: Op, skipped: int = 0) -> str:
    types = signature(op.operand_types[skipped:], op.result_types[skipped:])
    return (
        f"{assign(op.results[skipped:])}func.call {required(op, 'callee')}"
        f"({commas(op.operands[skipped:])}) : {types}"
    )


def cast(result: str, value: str, source: str, target: str) -> str:
    growth = int(target[1:]) - int(source[1:])
    name = "extsi" if growth > 0 else "trunci" if growth < 0 else "bitcast"
    return f"{result} = arith.{name} {value} : {source} to {target}"


class Lowering:
    def __init__(self) -> None:
        self.numbers = count()
        # Region arguments that are written as the value they stand for.
        self.substitutes: dict[str, str] = {}
        # What the enclosing module must gain.
        self.symbols: list[str] = []
        self.rules: dict[str, Callable[[Op], str]] = {
            "builtin.module": self.module,
            "u.mask": lambda op: self.with_parameter(op, "arith.andi"),
            "u.flip": lambda op: self.with_parameter(op, "arith.xori"),
            "u.scale": self.scale,
            "u.copy": self.copy,
            "u.for": self.for_loop,
            "u.fixed_for": self.for_loop,
            "u.isolated_for": self.for_loop,
            "u.while": self.structured,
            "u.if": self.structured,
            "scf.execute_region": self.scope,
            "u.scope": self.scope,
            "u.isolated_scope": self.scope,
            "u.tensor_scope": self.scope,
            "u.tagged_scope": self.tagged_scope,
            "u.br_if": self.br_if,
            "u.tagged_br": self.tagged_br,
            "u.trap": self.trap,
            "u.exit": lambda op: self.exit(*op.operands),
            "u.status_call": self.status_call,
            "u.invoke": self.invoke,
            "u.lambda": self.outline,
            "u.cast": lambda op: cast(
                *op.results, *op.operands, *op.operand_types, *op.result_types
            ),
            "u.casting_call": self.casting_call,
            "u.noise": lambda op: self.noise(),
            "u.noisy_slice": lambda op: self.noise() + self.generic(op, "tensor.extract_slice", []),
            "u.space_cast": self.space_cast,
            "u.noisy_space_cast": lambda op: self.noise() + self.space_cast(op),
            "u.length": self.length,
            "u.or_global": lambda op: self.or_global(*op.results, *op.operands, *op.result_types),
            "u.obtain": self.obtain,
            "u.obtain_br": lambda op: f"{self.obtain(op)}\ncf.br {op.successors[0]}",
        }

    def fresh(self, sigil: str = "%") -> str:
        return f"{sigil}lowered{next(self.numbers)}"

    def op(self, op: Op) -> str:
        op.operands = [self.substitutes.get(operand, operand) for operand in op.operands]
        if rule := self.rules.get(op.name):
            return rule(op)
        if op.name in ON_BOXES and BOX in op.operand_types + op.result_types:
            return ON_BOXES[op.name].format(*op.results, *op.operands, box=BOX, new=self.fresh())
        if op.name == "ub.poison" and op.result_types[0].startswith("tensor"):
            # That op cannot be bufferized.
            return f"{op.results[0]} = tensor.empty() : {op.result_types[0]}"
        if op.name in ("u.alloc", "u.alloca"):
            op.properties = "operandSegmentSizes = array<i32: 0, 0>"
        return self.generic(op, RENAMED.get(op.name, op.name), list(map(self.region, op.regions)))

    def generic(self, op: Op, name: str, regions: list[str]) -> str:
        return (
            f'{assign(op.results)}"{name}"({commas(op.operands)})'
            + (f"[{commas(op.successors)}]" if op.successors else "")
            + (f" <{{{op.properties}}}>" if op.properties else "")
            + (" ({\n" + "\n}, {\n".join(regions) + "\n})" if regions else "")
            + f"{op.attributes} : {signature(op.operand_types, op.result_types)}"
        )

    @staticmethod
    def label(block: Block) -> str:
        return f"{block.label}({declare(block.arguments, block.types)}):\n" if block.label else ""

    def region(self, region: Region) -> str:
        return "\n".join(self.label(block) + "\n".join(map(self.op, block.ops)) for block in region)

    def execute(self, region: Region, results: list[str], types: list[str]) -> str:
        """Runs a region, whose arguments have been defined, in place."""
        body = self.region([Block(ops=region[0].ops), *region[1:]])
        if not any(block.ops[-1].name.endswith("yield") for block in region):
            body = self.with_unused_yield(body, types)
        return f"{assign(results)}scf.execute_region -> ({commas(types)}) {{\n{body}\n}}"

    def with_unused_yield(self, body: str, types: list[str]) -> str:
        """What follows a region that ends the program is converted only if it looks reachable."""
        always, taken, other = self.fresh(), self.fresh("^"), self.fresh("^")
        values = [self.fresh() for _ in types]
        poisons = "".join(f"{v} = ub.poison : {t}\n" for v, t in zip(values, types, strict=True))
        return (
            f"{always} = arith.constant true\ncf.cond_br {always}, {taken}, {other}\n"
            f"{other}:\n{poisons}scf.yield {typed(values, types)}\n{taken}:\n{body}"
        )

    def one_block(self, region: Region, terminator: str, types: list[str]) -> str:
        """`scf` allows one block, where inlining may have left several."""
        if len(region) == 1 and region[0].ops[-1].name == f"u.{terminator}":
            return self.region(region)
        for block in region:
            if block.ops[-1].name == f"u.{terminator}":
                block.ops[-1].name = "scf.yield"
        values = [self.fresh() for _ in types]
        return (
            f"{self.label(region[0])}{self.execute(region, values, types)}\n"
            f'"scf.{terminator}"({commas(values)}) : {signature(types, [])}'
        )

    def module(self, op: Op) -> str:
        outer, self.symbols = self.symbols, []
        body = "\n".join([self.region(op.regions[0]), *dict.fromkeys(self.symbols)])
        self.symbols = outer
        return self.generic(op, op.name, [body])

    def with_parameter(self, op: Op, name: str) -> str:
        parameter = self.fresh()
        return (
            f"{parameter} = arith.constant {required(op, 'value')}\n"
            f"{op.results[0]} = {name} {op.operands[0]}, {parameter} : i32"
        )

    def scale(self, op: Op) -> str:
        if op.get("value"):
            return self.with_parameter(op, "arith.muli")
        return self.generic(op, "arith.muli", [])

    def copy(self, op: Op) -> str:
        (source,), (result,), (type_,) = op.operands, op.results, op.result_types
        return (
            f"{result} = memref.alloc() : {type_}\n"
            f"memref.copy {source}, {result} : {op.operand_types[0]} to {type_}"
        )

    def noise(self) -> str:
        number = self.fresh()
        return f"{number} = arith.constant {NOISE} : i32\nvector.print {number} : i32\n"

    def space_cast(self, op: Op) -> str:
        (source,), (target,), sized = op.operand_types, op.result_types, self.fresh()
        middle = source.replace("?", "2")
        return (
            f"{sized} = memref.cast {op.operands[0]} : {source} to {middle}\n"
            f"{op.results[0]} = memref.memory_space_cast {sized} : {middle} to {target}"
        )

    def length(self, op: Op) -> str:
        zero = self.fresh()
        return (
            f"{zero} = arith.constant 0 : index\n"
            f"{op.results[0]} = memref.dim {op.operands[0]}, {zero} : {op.operand_types[0]}"
        )

    def or_global(self, result: str, is_global: str, given: str, type_: str) -> str:
        name, shared = "@pair" if "2x" in type_ else "@cell", self.fresh()
        self.symbols.append(f'memref.global "private" {name} : {type_} = dense<{GLOBAL_FILL}>')
        return (
            f"{shared} = memref.get_global {name} : {type_}\n"
            f"{result} = arith.select {is_global}, {shared}, {given} : {type_}"
        )

    def obtain(self, op: Op) -> str:
        (is_new, is_global, given), (type_,) = op.operands, op.result_types
        new, old = self.fresh(), self.fresh()
        copy = Op("u.copy", [new], [given], [], "", operand_types=[type_], result_types=[type_])
        return (
            f"{op.results[0]} = scf.if {is_new} -> {type_} {{\n"
            f"{self.copy(copy)}\nscf.yield {new} : {type_}\n}} else {{\n"
            f"{self.or_global(old, is_global, given, type_)}\nscf.yield {old} : {type_}\n}}"
        )

    def for_loop(self, op: Op) -> str:
        return self.generic(
            op, "scf.for", [self.one_block(op.regions[0], "yield", op.result_types)]
        )

    def structured(self, op: Op) -> str:
        if op.name == "u.if":
            exits = [("yield", op.result_types)] * 2
        else:
            exits = [("condition", ["i1", *op.result_types]), ("yield", op.operand_types)]
        regions = [
            self.one_block(region, *exit_) for region, exit_ in zip(op.regions, exits, strict=True)
        ]
        return self.generic(op, op.name.replace("u.", "scf."), regions)

    def scope(self, op: Op) -> str:
        self.substitutes.update(zip(op.regions[0][0].arguments, op.operands, strict=True))
        return self.execute(op.regions[0], op.results, op.result_types)

    def tagged_scope(self, op: Op) -> str:
        tag, result = self.fresh(), op.results.pop(0)
        op.operands.insert(0, tag)
        del op.result_types[0]
        return (
            f"{tag} = arith.constant {ARGUMENT_TAG} : i32\n{self.scope(op)}\n"
            f"{result} = arith.constant {RESULT_TAG} : i32"
        )

    def br_if(self, op: Op) -> str:
        (condition,) = op.operands
        return f"cf.cond_br {condition}, {commas(op.successors)}"

    def tagged_br(self, op: Op) -> str:
        tag = self.fresh()
        values = typed([tag, *op.operands], ["i32", *op.operand_types])
        return f"{tag} = arith.constant {ARGUMENT_TAG} : i32\ncf.br {op.successors[0]}({values})"

    def trap(self, op: Op) -> str:
        code = self.fresh()
        return f"{code} = arith.constant {TRAP_CODE} : i32\n{self.exit(code)}"

    def exit(self, code: str) -> str:
        # Stock passes mishandle `ub.unreachable`, which would pass our faults off as theirs.
        self.symbols.append(EXIT_DECLARATION)
        spin = self.fresh("^")
        return f"func.call {EXIT}({code}) : (i32) -> ()\ncf.br {spin}\n{spin}:\ncf.br {spin}"

    def status_call(self, op: Op) -> str:
        token = op.operands[0]
        return f"{call(op, skipped=1)}\n{op.results[0]} = arith.addi {token}, {token} : i32"

    def casting_call(self, op: Op) -> str:
        """Every integer in a function's signature is an `i32`."""
        before, after = [], []
        for index, type_ in enumerate(op.operand_types):
            if type_.startswith("i"):
                passed = self.fresh()
                before.append(cast(passed, op.operands[index], type_, "i32"))
                op.operands[index], op.operand_types[index] = passed, "i32"
        for index, type_ in enumerate(op.result_types):
            if type_.startswith("i"):
                returned = self.fresh()
                after.append(cast(op.results[index], returned, "i32", type_))
                op.results[index], op.result_types[index] = returned, "i32"
        return "\n".join([*before, call(op), *after])

    def invoke(self, op: Op) -> str:
        # The flag goes through memory, or passes would fold away a branch that they had to keep.
        flag, cell, condition = self.fresh(), self.fresh(), self.fresh()
        return (
            f"{call(op)}\n{flag} = arith.constant {'true' if op.get('fails') is None else 'false'}\n"
            f"{cell} = memref.alloca() : memref<i1>\nmemref.store {flag}, {cell}[] : memref<i1>\n"
            f"{condition} = memref.load {cell}[] : memref<i1>\n"
            f"cf.cond_br {condition}, {commas(op.successors)}"
        )

    def outline(self, op: Op) -> str:
        name, (type_,), (body,) = self.fresh("@"), op.result_types, op.regions
        self.symbols.append(
            f"func.func private {name}{signature(*split_function_type(type_))}"
            f" {{\n{self.region(body)}\n}}"
        )
        return f"{op.results[0]} = func.constant {name} : {type_}"


def drop_unreachable_blocks(op: Op) -> None:
    """The conversion to LLVM would leave their ops as they are."""
    for region in filter(None, op.regions):
        blocks, reached = {block.label: block for block in region}, [region[0].label]
        for label in reached:
            for inner in blocks[label].ops:
                drop_unreachable_blocks(inner)
                reached += [
                    target for target in dict.fromkeys(inner.successors) if target not in reached
                ]
        region[:] = [block for block in region if block.label in reached]


def read(text: str) -> Op:
    for own, stock in TYPES.items():
        text = text.replace(own, stock)
    return parse(text)


def lower(text: str) -> str:
    """Gives the same module with stock ops only."""
    return Lowering().op(read(text))


def lower_functions(text: str) -> str:
    """The same, but gives only the functions, out of whatever modules hold them."""
    lowering = Lowering()

    def functions(op: Op) -> list[str]:
        if op.name == "builtin.module":
            return [text for block in op.regions[0] for op in block.ops for text in functions(op)]
        return [] if op.get("sym_name") == f'"{EXIT[1:]}"' else [lowering.op(op)]

    module = read(text)
    drop_unreachable_blocks(module)
    texts = functions(module)
    symbols = [text for text in dict.fromkeys(lowering.symbols) if text != EXIT_DECLARATION]
    return "\n".join(texts + symbols)
