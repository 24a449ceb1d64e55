"""Random types and attributes, with formats."""

from dataclasses import dataclass
from random import Random

from definitions import Definition, Scope, holding, string
from sorts import I64, TYPE_HOLDER, Sort, TypeSort, of_class


@dataclass
class Parameter:
    name: str
    sort: Sort
    ods: str
    is_optional: bool = False
    default: str = ""

    def add_in_c(self) -> str:
        arguments = f"kind, {string(self.name)}, {self.sort.constraint}"
        if self.default:
            return f"graftKindDefinitionAddParameterWithDefault({arguments}, {string(self.default)});\n"
        return f"graftKindDefinitionAdd{'Optional' * self.is_optional}Parameter({arguments});\n"


def make_parameter(random: Random, scope: Scope, name: str) -> Parameter:
    sort = scope.pick(random, "parameter")
    if random.random() < 0.4:
        if sort.default:
            text, cpp = sort.default
            return Parameter(
                name, sort, f'DefaultValuedParameter<"{sort.cpp}", "{cpp}">', True, text
            )
        if sort.optional or scope.is_wild:
            return Parameter(name, sort, sort.optional, True, "[]" * ("ArrayRef" in sort.optional))
    return Parameter(name, sort, sort.parameter)


def write_variable(
    random: Random, scope: Scope, parameter: Parameter, earlier: list[Parameter]
) -> str:
    variable = f"${parameter.name}"
    # mlir-tblgen crashes on an anchor that is a directive with a string.
    may_be_custom = parameter.sort is I64 and (scope.is_wild or not parameter.is_optional)
    if may_be_custom and random.random() < 0.4:
        bases = [each for each in earlier if each.sort is I64 and not each.is_optional]
        if bases:
            return f"custom<Offset>(ref(${bases[0].name}), {variable})"
        return f'custom<Tag>({variable}, "7")'
    return f"qualified({variable})" if random.random() < 0.1 else variable


def write_pieces(random: Random, scope: Scope, parameters: list[Parameter]) -> str:
    rest = random.sample(parameters, len(parameters))
    earlier: list[Parameter] = []
    text = ""
    while rest:
        if random.random() < 0.15:
            count = random.randint(1, len(rest))
            entries = ", ".join(write_variable(random, scope, each, []) for each in rest[:count])
            text += f" {scope.literal(random) if text else ''} struct({entries})"
            rest = rest[count:]
            continue
        parameter = rest.pop(0)
        piece = write_variable(random, scope, parameter, earlier)
        if parameter.is_optional and random.random() < 0.8:
            # ODS takes a number for absent if it is 0, and cannot skip a directive.
            piece = scope.group(random, piece, may_lead=scope.is_wild and "custom" not in piece)
        elif random.random() < (0.85 if text else 0.2):
            piece = scope.frame(random, piece)
        text += f" {piece}"
        earlier.append(parameter)
    return text


def write_format(random: Random, scope: Scope, parameters: list[Parameter]) -> str:
    if random.random() < 0.7:
        body = write_pieces(random, scope, parameters)
    else:
        body = random.choice(("params", "struct(params)"))
        if all(each.is_optional for each in parameters) and random.random() < 0.5:
            return f"(`<` {body}^ `>`)?"
    return f"`<` {body} `>`" if random.random() < 0.8 else body


def make_kind(random: Random, scope: Scope, number: int) -> Definition:
    is_type = random.random() < 0.5
    is_recursive = is_type and scope.is_wild and random.random() < 0.2
    mnemonic, name = f"k{number}", f"K{number}"
    noun = "Type" if is_type else "Attr"
    parameters = [make_parameter(random, scope, f"p{i}") for i in range(random.randint(1, 4))]
    layout = write_format(random, scope, parameters)
    adder = "RecursiveType" if is_recursive else "Type" if is_type else "Attribute"
    c = f"GraftKindDefinition kind = graftDialectAdd{adder}(dialect, {string(mnemonic)});\n"
    if scope.is_wild and random.random() < 0.2:
        parameters.sort(key=lambda each: each.is_optional)
    else:
        c += f"graftKindDefinitionSetFormat(kind, {string(layout)});\naddKindDirectives(kind);\n"
    c += "".join(each.add_in_c() for each in parameters)
    if scope.is_wild and random.random() < 0.1:
        c += f"graftKindDefinitionSetAlias(kind, {string('short')});\n"

    def sample(random: Random) -> str:
        identity = f'"n{random.getrandbits(48)}"'
        entries = [f"name = {identity}"] * is_recursive
        for each in parameters:
            if is_recursive and each.sort.constraint == TYPE_HOLDER and random.random() < 0.7:
                entries.append(f"{each.name} = tuple<!o.{mnemonic}<{identity}>>")
            elif not each.is_optional or random.random() < 0.6:
                entries.append(f"{each.name} = {each.sort.sample(random)}")
            elif each.default:
                entries.append(f"{each.name} = {each.default}")
        return f'{"!" if is_type else "#"}o<"{mnemonic}"<{{{", ".join(entries)}}}>>'

    declared = ", ".join(f"{each.ods}:${each.name}" for each in parameters)
    arguments = "".join(f', read<{each.sort.cpp}>(entries, "{each.name}")' for each in parameters)
    definition = Definition(
        mnemonic,
        f'def {name} : {noun}Def<ODialect, "{name}"> {{ let mnemonic = "{mnemonic}"; '
        f"let parameters = (ins {declared}); let assemblyFormat = [{{{layout} }}]; }}\n",
        c,
        holding(sample),
        f"{name}{noun}::get(context{arguments})",
        is_type,
    )
    cpp = f"::o::{name}{noun}"
    if is_type:
        constraint = f"graftTypeConstraintCreateKind({string('o.' + mnemonic)})"
        holder = f"graftAttributeConstraintCreateTypeOf({constraint})"
        definition.type_sorts = [TypeSort(constraint, name, sample)]
        definition.sorts = [of_class(holder, sample, "", cpp)]
    else:
        constraint = f"graftAttributeConstraintCreateKind({string('o.' + mnemonic)})"
        definition.sorts = [of_class(constraint, sample, name, cpp)]
    return definition
