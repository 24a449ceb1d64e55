"""What a parameter or an attribute can be: in ODS, in the C API, and as a value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

Sampler = Callable[[Random], str]


@dataclass(frozen=True)
class Sort:
    constraint: str
    sample: Sampler
    # As an op's attribute, and as a parameter. Each is empty where it cannot be one.
    attribute: str = ""
    parameter: str = ""
    # The parameter's type in C++, and a class that makes it optional.
    cpp: str = ""
    optional: str = ""
    # A default, as an attribute and in C++.
    default: tuple[str, str] | None = None


@dataclass(frozen=True)
class TypeSort:
    constraint: str
    ods: str
    sample: Sampler
    is_fixed: bool = False


def one_of(*choices: str) -> Sampler:
    return lambda random: random.choice(choices)


def list_of(element: Sampler, shortest: int = 0) -> Sampler:
    return lambda random: (
        f"[{', '.join(element(random) for _ in range(random.randint(shortest, 3)))}]"
    )


def builtin(kind: str) -> str:
    return f"graftAttributeConstraintCreate(GraftAttribute{kind})"


def array_of(constraint: str) -> str:
    return f"graftAttributeConstraintCreateArrayOf({constraint})"


def of_class(constraint: str, sample: Sampler, attribute: str, cpp: str) -> Sort:
    """For a parameter that is an attribute or a type in C++ too."""
    return Sort(constraint, sample, attribute, f'"{cpp}"', cpp, f'OptionalParameter<"{cpp}">')


def integer(sign: str, prefix: str, width: int, cpp: str, values: Sequence[int]) -> Sort:
    return Sort(
        f"graftAttributeConstraintCreate{sign}Integer({width})",
        one_of(*(f"{value} : {prefix}{width}" for value in values)),
        f"{prefix.upper()}{width}Attr",
        cpp and f'"{cpp}"',
        cpp,
        default=(f"3 : {prefix}{width}", "3"),
    )


def dense_array(name: str, element: str, *values: str) -> Sort:
    sample = one_of(f"array<{element}>", *(f"array<{element}: {value}>" for value in values))
    return of_class(
        builtin(f"Dense{name}Array"),
        sample,
        f"Dense{name}ArrayAttr",
        f"::mlir::Dense{name}ArrayAttr",
    )


def plain(kind: str, attribute: str, *values: str) -> Sort:
    return Sort(builtin(kind), one_of(*values), attribute)


TYPES = one_of(
    *("i32", "i32", "f32", "index", "none", "tensor<?x4xf32>", "memref<2xi8>", "tuple<>"),
    *("(i1) -> i1", "() -> ()", "!llvm.ptr", "!llvm.ptr<3>", "vector<[2]xf16>"),
)
STRINGS = one_of('"s"', '""', '"a\\22b"', '"x.y"', '"<\\0A"')
SYMBOLS = one_of("@f", '@"f g"')
FAST_MATH = one_of("#arith.fastmath<none>", "#arith.fastmath<fast>", "#arith.fastmath<nnan,ninf>")
POINTERS = one_of("!llvm.ptr", "!llvm.ptr<3>")
# Every kind of builtin attribute, and one of another dialect.
ATTRIBUTES = one_of(
    *("unit", "true", "7 : i64", "-7 : index", "255 : ui8", "1.5 : f32", "-0.0 : f64"),
    *("0x7FC00001 : f32", "170141183460469231731687303715884105727 : i128", '"s"', '"s" : i8'),
    *("@a", "@a::@b", "[]", '[1, "a"]', "{}", "{a = 1}", "i32", "(i1) -> i1", "!llvm.ptr"),
    *("array<i16: 7, 9>", "dense<[1, 2]> : tensor<2xi8>", 'dense<"a"> : tensor<2x!llvm.ptr>'),
    *("sparse<[[0]], [1]> : tensor<4xi8>", "dense_resource<blob> : tensor<2xi8>"),
    *("affine_map<(d0) -> (d0 + 1)>", "#set", "strided<[1], offset: ?>", "distinct[0]<1 : i8>"),
    *('loc("f":1:2)', "loc(unknown)", "#arith.fastmath<fast>"),
)
ANY_TYPE = "graftTypeConstraintCreate(GraftTypeAny)"
TYPE_HOLDER = f"graftAttributeConstraintCreateTypeOf({ANY_TYPE})"
POINTER = 'graftTypeConstraintCreateKind(GRAFT_STR("llvm.ptr"))'

I64 = integer("Signless", "i", 64, "int64_t", (0, 3, -7, 2**40))
BUILTIN_SORTS = (
    I64,
    I64,
    integer("Signless", "i", 32, "int32_t", (0, 3, -(2**31))),
    integer("Signless", "i", 8, "", (0, 3, -128)),
    integer("Unsigned", "ui", 32, "unsigned", (0, 3, 2**32 - 1)),
    integer("Unsigned", "ui", 64, "uint64_t", (0, 3, 2**63 - 1)),
    integer("Signed", "si", 16, "", (0, 3, -5)),
    Sort(
        builtin("Bool"), one_of("true", "false"), "BoolAttr", '"bool"', "bool", "", ("true", "true")
    ),
    Sort(builtin("String"), STRINGS, "StrAttr", "StringRefParameter<>", "::llvm::StringRef"),
    of_class(builtin("String"), STRINGS, "StrAttr", "::mlir::StringAttr"),
    of_class(builtin("FlatSymbolRef"), SYMBOLS, "FlatSymbolRefAttr", "::mlir::FlatSymbolRefAttr"),
    of_class(builtin("Array"), one_of("[]", '[1, "a"]'), "ArrayAttr", "::mlir::ArrayAttr"),
    of_class(
        builtin("Dictionary"), one_of("{}", "{a}"), "DictionaryAttr", "::mlir::DictionaryAttr"
    ),
    of_class(builtin("Any"), ATTRIBUTES, "AnyAttr", "::mlir::Attribute"),
    of_class(builtin("Any"), ATTRIBUTES, "AnyAttr", "::mlir::Attribute"),
    of_class(
        builtin("Integer"), one_of("1 : i8", "-2", "true"), "APIntAttr", "::mlir::IntegerAttr"
    ),
    of_class(TYPE_HOLDER, TYPES, "TypeAttr", "::mlir::Type"),
    of_class(TYPE_HOLDER, TYPES, "TypeAttr", "::mlir::Type"),
    of_class(
        'graftAttributeConstraintCreateKind(GRAFT_STR("arith.fastmath"))',
        FAST_MATH,
        "FastMath",
        "::mlir::arith::FastMathFlagsAttr",
    ),
    of_class(
        f"graftAttributeConstraintCreateTypeOf({POINTER})",
        POINTERS,
        "",
        "::mlir::LLVM::LLVMPointerType",
    ),
    Sort(
        array_of(I64.constraint),
        list_of(I64.sample),
        "I64ArrayAttr",
        'ArrayRefParameter<"int64_t">',
        "::llvm::SmallVector<int64_t>",
        'OptionalArrayRefParameter<"int64_t">',
    ),
    Sort(
        array_of(TYPE_HOLDER),
        list_of(TYPES),
        "TypeArrayAttr",
        'ArrayRefParameter<"::mlir::Type">',
        "::llvm::SmallVector<::mlir::Type>",
        'OptionalArrayRefParameter<"::mlir::Type">',
    ),
    dense_array("Bool", "i1", "true, false"),
    dense_array("I8", "i8", "1, -128"),
    dense_array("I16", "i16", "300"),
    dense_array("I32", "i32", "1, -2"),
    dense_array("I64", "i64", "1, -2"),
    dense_array("F32", "f32", "1.5, -2.0", "0.123456789", "0x7F800000"),
    dense_array("F64", "f64", "1.5, -2.0", "0.123456789"),
    plain("Index", "IndexAttr", "0 : index", "-1 : index"),
    plain("F32", "F32Attr", "1.5 : f32", "-2.0e+30 : f32", "0xFFC00000 : f32"),
    plain("F64", "F64Attr", "0.1 : f64", "-0.123456789012 : f64"),
    plain("SymbolName", "SymbolNameAttr", '"f"', '"f g"'),
    plain("SymbolRef", "SymbolRefAttr", "@a", '@a::@"b c"'),
    plain("AffineMap", "AffineMapAttr", "affine_map<(d0) -> (d0)>"),
    plain("IntegerSet", "IntegerSetAttr", "#set"),
    plain("Location", "LocationAttr", 'loc("f":1:2)'),
    plain("Typed", "TypedAttrInterface", "1 : i8", "2.0 : f32", '"s"', "dense<1> : tensor<i8>"),
    plain(
        "Elements", "ElementsAttr", "dense<1> : tensor<i8>", "dense_resource<blob> : tensor<2xi8>"
    ),
)
UNIT = plain("Unit", "UnitAttr", "unit")

BUILTIN_TYPE_SORTS = (
    TypeSort(ANY_TYPE, "AnyType", TYPES),
    TypeSort(ANY_TYPE, "AnyType", TYPES),
    TypeSort("graftTypeConstraintCreateSignlessInteger(32)", "I32", one_of("i32"), is_fixed=True),
    TypeSort(POINTER, "Pointer", POINTERS),
)
