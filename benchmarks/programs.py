"""The programs that the benchmark works on."""

import re

TENSOR = "tensor<?x?xf32>"
STEPS = 12
DIVISIONS_PER_FUNCTION = 3 * STEPS
OPS_PER_FUNCTION = 11 * STEPS + 13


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
    return "".join(map(_function, range(count))), count * OPS_PER_FUNCTION


def for_irdl(generic: str) -> str:
    """The generic form of a program, with the attributes that IRDL ops can have."""
    return re.sub(r'("bench\.\w+"\(.*?\)) <(\{.*?\})>', r"\1 \2", generic)


def calls(count: int, has_status: bool) -> str:
    """Chains of calls, with a token and a status or as plain `func.call`s."""
    lines = []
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
