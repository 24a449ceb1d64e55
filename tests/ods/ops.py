"""Random ops, with formats."""

from dataclasses import dataclass, field
from random import Random

from definitions import Definition, Scope, string
from sorts import I64, UNIT, Sort, TypeSort

# What may come after an op, and be taken for a part of it.
FOLLOWERS = ("", "", "", "%next = arith.constant 0 : i32", '"o.other"() : () -> ()')
BODIES = ("{}", "{ ^entry(%inner: i1): ub.unreachable }", "{ ub.unreachable }")
GROUPED = "VariadicOfVariadic"


@dataclass
class Values:
    """An operand or a result."""

    name: str
    sort: TypeSort
    # Empty for a single one.
    arity: str

    def in_ods(self) -> str:
        sizes = f', "{self.name}_sizes"' * (self.arity == GROUPED)
        text = f"{self.arity}<{self.sort.ods}{sizes}>" if self.arity else self.sort.ods
        return f"{text}:${self.name}" + f", DenseI32ArrayAttr:${self.name}_sizes" * bool(sizes)

    def add_in_c(self, noun: str) -> str:
        sizes = f", {string(self.name + '_sizes')}" * (self.arity == GROUPED)
        arguments = f"op, {string(self.name)}, {self.sort.constraint}{sizes}"
        return f"graftOpDefinitionAdd{self.arity}{noun}({arguments});\n"

    def pick_sizes(self, random: Random) -> list[int]:
        if self.arity == GROUPED:
            return [random.randint(0, 2) for _ in range(random.randint(0, 3))]
        return [random.randint(0, {"Optional": 1, "Variadic": 3}[self.arity]) if self.arity else 1]


@dataclass
class Attribute:
    name: str
    sort: Sort
    is_optional: bool
    default: tuple[str, str] | None

    def in_ods(self) -> str:
        text = self.sort.attribute
        if self.default:
            text = f'DefaultValuedAttr<{text}, "{self.default[1]}">'
        elif self.is_optional and self.sort is not UNIT:
            text = f"OptionalAttr<{text}>"
        return f"{text}:${self.name}"

    def add_in_c(self) -> str:
        arguments = f"op, {string(self.name)}, {self.sort.constraint}"
        if self.default:
            return f"graftOpDefinitionAddAttributeWithDefault({arguments}, {string(self.default[0])});\n"
        return f"graftOpDefinitionAdd{'Optional' * self.is_optional}Attribute({arguments});\n"


@dataclass
class Op:
    name: str
    operands: list[Values] = field(default_factory=list)
    results: list[Values] = field(default_factory=list)
    attributes: list[Attribute] = field(default_factory=list)
    # Each is "", "single" or "variadic".
    region: str = ""
    successor: str = ""
    traits: list[str] = field(default_factory=list)

    def program(self, random: Random) -> str:
        is_same = "SameOperandsAndResultType" in self.traits
        shapes = random.choice((["i32"], ["tensor<4xf32>"], ["tensor<4xf32>", "tensor<?xf32>"]))
        types: dict[str, list[str]] = {"operand": [], "result": []}
        properties = []
        for noun, parts in (("operand", self.operands), ("result", self.results)):
            sizes = [part.pick_sizes(random) for part in parts]
            for part, groups in zip(parts, sizes, strict=True):
                for _ in range(sum(groups)):
                    types[noun].append(
                        random.choice(shapes) if is_same else part.sort.sample(random)
                    )
                if part.arity == GROUPED:
                    properties.append(f"{part.name}_sizes = {as_array(groups)}")
            if f"AttrSized{noun.title()}Segments" in self.traits:
                properties.append(f"{noun}SegmentSizes = {as_array([sum(s) for s in sizes])}")
        if is_same:
            types["result"] = types["operand"][:1]
        properties += [
            f"{each.name} = {each.sort.sample(random)}"
            for each in self.attributes
            if not each.is_optional or random.random() < 0.55
        ]

        def count(arity: str) -> int:
            return random.randint(0, 2) if arity == "variadic" else bool(arity)

        names = [f"%v{index}" for index in range(len(types["operand"]))]
        successors = ", ".join(["^next"] * count(self.successor))
        regions = ", ".join(random.choice(BODIES) for _ in range(count(self.region)))
        text = f"%r:{len(types['result'])} = " if types["result"] else ""
        text += f'"o.{self.name}"({", ".join(names)})' + f"[{successors}]" * bool(successors)
        text += f" <{{{', '.join(properties)}}}>" * bool(properties)
        text += f" ({regions})" * bool(regions) + " {o.note = 1}" * (random.random() < 0.25)
        text += f" : ({', '.join(types['operand'])}) -> ({', '.join(types['result'])})"
        arguments = ", ".join(f"{n}: {t}" for n, t in zip(names, types["operand"], strict=True))
        follower = "^next:" if self.successor else random.choice(FOLLOWERS)
        return f"func.func @f({arguments}) {{\n{text}\n{follower}\nreturn\n}}"


def as_array(sizes: list[int]) -> str:
    return f"array<i32{': ' * bool(sizes)}{', '.join(map(str, sizes))}>"


def make_parts(random: Random, scope: Scope, name: str) -> Op:
    op = Op(name)
    if random.random() < 0.1:
        op.traits.append("SameOperandsAndResultType")
        anything = TypeSort("graftTypeConstraintCreate(GraftTypeAny)", "AnyType", lambda _: "i32")
        op.operands = [Values("x0", anything, ""), Values("x1", anything, "")]
        op.results = [Values("r0", anything, "")]
    else:
        for index in range(random.randint(0, 3)):
            arity = random.choice(("", "", "", "Optional", "Variadic", "Variadic", GROUPED))
            op.operands.append(Values(f"x{index}", scope.pick_type(random), arity))
        for index in range(random.choice((0, 0, 1, 1, 1, 2))):
            arity = random.choice(("", "", "", "Optional", "Variadic"))
            op.results.append(Values(f"r{index}", scope.pick_type(random), arity))
    for noun, parts in (("Operand", op.operands), ("Result", op.results)):
        if sum(bool(part.arity) for part in parts) > 1:
            op.traits.append(f"AttrSized{noun}Segments")
    for index in range(random.randint(0, 3)):
        sort = UNIT if random.random() < 0.12 else scope.pick(random, "attribute")
        is_optional = sort is UNIT or random.random() < 0.45
        default = sort.default if is_optional and random.random() < 0.6 else None
        op.attributes.append(Attribute(f"a{index}", sort, is_optional, default))
    op.region = random.choice([""] * 8 + ["single", "variadic"])
    op.successor = random.choice([""] * 18 + ["single", "variadic"])
    op.traits += ["Terminator"] * bool(op.successor)
    return op


def write_format(random: Random, scope: Scope, op: Op) -> str:
    pieces: list[str] = []
    clauses: list[str] = []
    types: list[str] = []

    def place(head: str, rest: str, may_be_absent: bool, needs_group: bool = False) -> None:
        odds = random.random() * (0.75 if needs_group and not scope.is_wild else 1)
        # What ODS generates for a clause with regions does not compile.
        if may_be_absent and odds < 0.15 and (scope.is_wild or head != "$body"):
            clauses.append(f"`clause{len(clauses)}` {head} {rest}")
        elif may_be_absent and odds < 0.75:
            # Nor does an inverted group whose anchor has a default.
            may_invert = not any(each.default and each.name in head for each in op.attributes)
            pieces.append(scope.group(random, head, rest, "custom" not in head, may_invert))
        else:
            is_framed = random.random() < 0.75
            pieces.append(scope.frame(random, f"{head} {rest}") if is_framed else f"{head} {rest}")

    def type_of(part: Values) -> str:
        text = f"type(${part.name})"
        return f"qualified({text})" if random.random() < 0.15 else text

    is_same = "SameOperandsAndResultType" in op.traits
    is_functional = not is_same and random.random() < 0.2
    is_functional &= not any("Segments" in trait for trait in op.traits)
    for part in op.operands:
        needs_type = not (is_functional or is_same or part.sort.is_fixed and random.random() < 0.7)
        is_inline = needs_type and random.random() < 0.6
        place(f"${part.name}", f"`:` {type_of(part)}" * is_inline, bool(part.arity))
        if needs_type and not is_inline:
            types.append(type_of(part))
    for attribute in op.attributes:
        variable = f"${attribute.name}"
        if attribute.sort is I64 and not attribute.is_optional and random.random() < 0.5:
            variable = f'custom<Tag>({variable}, "7")'
        elif random.random() < 0.1:
            variable = f"qualified({variable})"
        if random.random() < 0.85:
            # Outside a group, ODS crashes on an absent attribute.
            place(variable, "", attribute.is_optional, needs_group=not attribute.default)
    if op.region:
        place("$body", "", may_be_absent=random.random() < 0.6)
    if op.successor:
        place("$targets", "", may_be_absent=False)
    if clauses:
        pieces.append(f"oilist({' | '.join(clauses)})")
    dictionary = random.choice(
        ("attr-dict",) * 4 + ("attr-dict-with-keyword", "prop-dict attr-dict")
    )
    random.shuffle(pieces)
    pieces.insert(
        len(pieces) if random.random() < 0.7 else random.randint(0, len(pieces)), dictionary
    )

    if is_functional:
        return " ".join(pieces) + " `:` functional-type(operands, results)"
    for part in op.results:
        if part.arity and random.random() < 0.5:
            pieces.append(scope.group(random, f"type(${part.name})"))
        elif part.arity or not part.sort.is_fixed or random.random() < 0.4:
            types.append(type_of(part))
    for index, text in enumerate(types):
        pieces.append(f"{scope.literal(random) if index else '`:`'} {text}")
    return " ".join(pieces)


def make_op(random: Random, scope: Scope, number: int) -> Definition:
    op = make_parts(random, scope, f"op{number}")
    layout = write_format(random, scope, op)
    arguments = [each.in_ods() for each in op.operands] + [each.in_ods() for each in op.attributes]
    ods = f'def Op{number} : Op<ODialect, "{op.name}", [{", ".join(op.traits)}]> {{ '
    ods += f"let arguments = (ins {', '.join(arguments)}); "
    ods += f"let results = (outs {', '.join(each.in_ods() for each in op.results)}); "
    c = f"GraftOpDefinition op = graftDialectAddOp(dialect, {string(op.name)});\n"
    c += "".join(each.add_in_c("Operand") for each in op.operands)
    c += "".join(each.add_in_c("Result") for each in op.results)
    c += "".join(each.add_in_c() for each in op.attributes)
    c += "".join(f"graftOpDefinitionAddTrait(op, GraftTrait{trait});\n" for trait in op.traits)
    for noun, arity, name in (
        ("Region", op.region, "body"),
        ("Successor", op.successor, "targets"),
    ):
        if arity:
            is_variadic = arity == "variadic"
            record = f"Variadic{noun}<Any{noun}>" if is_variadic else f"Any{noun}"
            ods += f"let {noun.lower()}s = ({noun.lower()} {record}:${name}); "
            c += f"graftOpDefinitionAdd{'Variadic' * is_variadic}{noun}(op, {string(name)});\n"
    c += "graftOpDefinitionUseDeclaredResultNames(op);\n" * (len(op.results) > 1)
    c += f"graftOpDefinitionSetFormat(op, {string(layout)});\naddOpDirectives(op);\n"
    # Builders are most of the time that compiling takes.
    ods += "let skipDefaultBuilders = 1; let builders = [OpBuilder<(ins), [{ return; }]>]; "
    ods += f"let assemblyFormat = [{{{layout} }}]; }}\n"
    return Definition(op.name, ods, c, op.program)
