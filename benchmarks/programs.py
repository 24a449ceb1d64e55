"""The programs that the benchmark works on."""

import re

TENSOR = "tensor<?x?xf32>"
STEPS = 12
DIVISIONS_PER_FUNCTION = 3 * STEPS
OPS_PER_FUNCTION = 11 * STEPS + 13
# A program's first line tells the harness which dialects to load.
DIALECTS = "// bench arith func scf tensor\n"
# How many ops `bench-build` builds before each return.
OPS_PER_CHAIN = 100


def _function(number: int) -> str:
    """Each step has something for every pass: to fold, merge, hoist and resolve."""
    lines = [
        f"func.func private @helper{number}(%x: i64) -> i64 {{",
        "%k = bench.constant 3",
        "%y = bench.add %x, %k",
        "return %y : i64",
        "}",
        f"func.func @f{number}(%n: index, %x: i64, %d: i64, %t0: {TENSOR}) -> (i64, index) {{",
        "%zero = arith.constant 0 : index",
        "%one = arith.constant 1 : index",
        "%start = bench.constant 1",
        f"%first = bench.call @helper{number}(%start) : (i64) -> i64",
        "%sum = scf.for %i = %zero to %n step %one iter_args(%a0 = %first) -> i64 {",
    ]
    for step in range(STEPS):
        lines += [
            f"%p{step} = bench.constant {step}",
            f"%q{step} = bench.constant {number % 50 + 2}",
            f"%u{step} = bench.add %x, %p{step}",
            f"%v{step} = bench.add %u{step}, %q{step}",
            f"%safe{step} = bench.div %v{step}, %q{step}",
            f"%same{step} = bench.div %v{step}, %q{step}",
            f"%risky{step} = bench.div %safe{step}, %d",
            f"%w{step} = bench.add %risky{step}, %same{step}",
            f"%z{step} = bench.add %w{step}, %safe{step}",
            f"%a{step + 1} = bench.add %a{step}, %z{step}",
        ]
    lines += [f"scf.yield %a{STEPS} : i64", "}"]
    lines += [f"%t{step + 1} = bench.scale %t{step}, {step} : {TENSOR}" for step in range(STEPS)]
    lines += [
        f"%size = tensor.dim %t{STEPS}, %one : {TENSOR}",
        "return %sum, %size : i64, index",
        "}",
    ]
    return "\n".join(lines) + "\n"


def program(ops: int) -> tuple[str, int]:
    """A program of at least `ops` ops, and how many it has."""
    count = -(-ops // OPS_PER_FUNCTION)
    return DIALECTS + "".join(map(_function, range(count))), count * OPS_PER_FUNCTION


def for_irdl(generic: str) -> str:
    """The generic form of a program, with the attributes that IRDL ops can have."""
    return DIALECTS + re.sub(r'("bench\.\w+"\(.*?\)) <(\{.*?\})>', r"\1 \2", generic)


def calls(count: int, has_status: bool) -> str:
    """Chains of calls, with a token and a status or as plain `func.call`s."""
    lines = ["// twin func" if has_status else "// func"]
    for function in range(count // 100):
        # MLIR's own time is quadratic in the calls of a callee, and in the size of a module.
        lines.append("module { func.func private @g(%x: i32) -> i32 { return %x : i32 }")
        lines.append(f"func.func @f{function}(%r0: i32) -> i32 {{")
        for step in range(100):
            if has_status:
                lines.append(
                    f'%s{step}, %r{step + 1} = "twin.call"(%r0, %r{step}) <{{callee = @g}}> : (i32, i32) -> (i32, i32)'
                )
            else:
                lines.append(f"%r{step + 1} = call @g(%r{step}) : (i32) -> i32")
        lines.append("return %r100 : i32 } }")
    return "\n".join(lines)


def returns(ops: int) -> tuple[str, int]:
    """Functions in which `bench-build` builds at least `ops` ops, and how many that is."""
    count = -(-ops // OPS_PER_CHAIN)
    functions = (f"func.func @f{n}(%x: i64) -> i64 {{ return %x : i64 }}\n" for n in range(count))
    return DIALECTS + "".join(functions), count * OPS_PER_CHAIN


# For each stock dialect: the type of `%x`, and a step that makes `%next` of it. Each step has one op
# to merge. Only ops with a declarative format are used, since an import prints no other.
STOCK_STEPS = {
    "arith": (
        "i32",
        """%a = arith.addi %x, %y : T
        %b = arith.addi %x, %y : T
        %c = arith.muli %a, %b overflow<nsw> : T
        %d = arith.cmpi slt, %c, %y : T
        %e = arith.extui %d : i1 to T
        %f = arith.sitofp %e : T to f32
        %g = arith.mulf %f, %f fastmath<fast> : f32
        %h = arith.fptosi %g : f32 to T
        %i = arith.divsi %h, %c : T
        %next = arith.xori %i, %a : T""",
    ),
    "math": (
        "vector<4xf32>",
        """%a = math.exp %x : T
        %b = math.exp %x : T
        %c = math.powf %a, %b : T
        %d = math.fma %a, %c, %y : T
        %e = math.sqrt %d fastmath<fast> : T
        %f = math.atan2 %e, %y : T
        %g = math.absf %f : T
        %h = math.log %g : T
        %i = math.copysign %h, %c : T
        %next = math.tanh %i : T""",
    ),
    "tosa": (
        "tensor<4x8xf32>",
        """%a = tosa.add %x, %y : (T, T) -> T
        %b = tosa.add %x, %y : (T, T) -> T
        %c = tosa.sub %a, %b : (T, T) -> T
        %d = tosa.greater %c, %y : (T, T) -> tensor<4x8xi1>
        %e = tosa.select %d, %a, %c : (tensor<4x8xi1>, T, T) -> T
        %f = tosa.reduce_sum %e {axis = 1 : i32} : (T) -> tensor<4x1xf32>
        %g = tosa.pow %e, %f : (T, tensor<4x1xf32>) -> T
        %h = tosa.reverse %g {axis = 0 : i32} : (T) -> T
        %i = tosa.abs %h : (T) -> T
        %next = tosa.tanh %i : (T) -> T""",
    ),
}


def stock(dialect: str, ops: int) -> tuple[str, int]:
    """A program of at least `ops` ops, nearly all of one stock dialect, and how many it has."""
    kind, step = STOCK_STEPS[dialect]
    lines = [f"(%x0: {kind}, %y: {kind}) -> {kind} {{"]
    for number in range(STEPS):
        text = re.sub(r"%([a-ix])\b", rf"%\g<1>{number}", step.replace("T", kind))
        lines += map(str.strip, text.replace("%next", f"%x{number + 1}").splitlines())
    lines.append(f"return %x{STEPS} : {kind} }}\n")
    count, body = -(-ops // len(lines)), "\n".join(lines)
    functions = "".join(f"func.func @f{number}{body}" for number in range(count))
    return f"// {dialect} func\n{functions}", count * len(lines)
