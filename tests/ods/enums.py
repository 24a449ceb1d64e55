"""Random enums and bit enums, each as an integer and as an attribute."""

from random import Random

from definitions import Definition, Scope, holding, string
from sorts import Sort, of_class

KEYWORDS = ("a", "b", "c.d", "e", "index", "to", "f-g", "2h")


def pick_bits(random: Random, width: int, keywords: list[str]) -> dict[str, int]:
    places = random.sample(range(min(width, 31)), len(keywords))
    cases = {keyword: 1 << place for keyword, place in zip(keywords, places, strict=True)}
    bits = list(cases.values())
    for name in ("some", "more"):
        group = sum(random.sample(bits, random.randint(2, len(bits))))
        if random.random() < 0.5 and group not in cases.values():
            cases[name] = group
    return ({"none": 0} if random.random() < 0.7 else {}) | cases


def describe_bits(name: str, width: int, cases: dict[str, int]) -> str:
    bits = {
        value: f'I{width}BitEnumAttrCaseBit<"C{value}", {value.bit_length() - 1}, "{keyword}">'
        for keyword, value in cases.items()
        if value.bit_count() == 1
    }

    def describe(keyword: str, value: int) -> str:
        if value == 0:
            return f'I{width}BitEnumAttrCaseNone<"C0", "{keyword}">'
        members = ", ".join(record for bit, record in bits.items() if bit & value)
        return bits.get(
            value, f'I{width}BitEnumAttrCaseGroup<"C{value}", [{members}], "{keyword}">'
        )

    records = ", ".join(describe(*case) for case in cases.items())
    return f'I{width}BitEnumAttr<"{name}", "bits", [{records}]>'


def make_enum(random: Random, scope: Scope, number: int) -> Definition:
    name, mnemonic = f"E{number}", f"e{number}"
    has_bits = random.random() < 0.5
    width = random.choice((8, 16, 32, 64) if has_bits else (32, 64))
    keywords = random.sample(KEYWORDS[: random.choice((6, 6, 8))], random.randint(2, 4))
    settings = ""
    if has_bits:
        cases = pick_bits(random, width, keywords)
        separator = random.choice(("|", " | ", ",", ", "))
        prefers_groups = random.random() < 0.5
        ods = describe_bits(name, width, cases)
        settings = f'let separator = "{separator}"; '
        settings += f"let printBitEnumPrimaryGroups = {int(prefers_groups)};"
        c = f"GraftEnum cases = graftEnumCreateBits({width}, {string(separator)});\n"
        c += "graftEnumPreferGroups(cases);\n" * prefers_groups
    else:
        keywords += [""] * (random.random() < 0.15)
        cases = dict(zip(keywords, random.sample(range(300), len(keywords)), strict=True))
        records = (
            f'I{width}EnumAttrCase<"C{value}", {value}, "{k}">' for k, value in cases.items()
        )
        ods = f'I{width}EnumAttr<"{name}", "cases", [{", ".join(records)}]>'
        c = f"GraftEnum cases = graftEnumCreate({width});\n"
    c += "".join(f"graftEnumAddCase(cases, {string(k)}, {value});\n" for k, value in cases.items())
    c += f"enums[{number}] = graftAttributeConstraintCreateFromEnum(cases);\n"
    c += f"GraftKindDefinition kind = graftDialectAddEnumAttribute(dialect, {string(mnemonic)}, cases);\n"
    c += "graftEnumDestroy(cases);\n"
    layout = random.choice(("", "`<` $value `>`"))
    if layout:
        c += f"graftKindDefinitionSetFormat(kind, {string(layout)});\n"

    def sample(random: Random) -> str:
        value = 0
        for case in random.sample(list(cases.values()), random.randint(0, 2) if has_bits else 1):
            value |= case
        return f"{value} : i{width}"

    def sample_attribute(random: Random) -> str:
        return f'#o<"{mnemonic}"<{{value = {sample(random)}}}>>'

    return Definition(
        mnemonic,
        f'def {name} : {ods} {{ let cppNamespace = "::o"; {settings} }}\n'
        f'def {name}Own : EnumAttr<ODialect, {name}, "{mnemonic}"> '
        f'{{ let cppClassName = "{name}OwnAttr"; '
        f"let assemblyFormat = [{{{layout or '$value'}}}]; }}\n",
        c,
        holding(sample_attribute),
        f'{name}OwnAttr::get(context, read<{name}>(entries, "value"))',
        sorts=[
            Sort(
                f"graftAttributeConstraintClone(enums[{number}])",
                sample,
                name,
                f"EnumParameter<{name}>",
                f"::o::{name}",
            ),
            of_class(
                f"graftAttributeConstraintCreateKind({string('o.' + mnemonic)})",
                sample_attribute,
                f"{name}Own",
                f"::o::{name}OwnAttr",
            ),
        ],
    )
