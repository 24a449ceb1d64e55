"""Random pipelines of stock passes."""

import random
from pathlib import Path

FUNCTION_PASSES = [
    "canonicalize",
    "canonicalize{region-simplify=aggressive}",
    "cse",
    "sccp",
    "int-range-optimizations",
    "arith-unsigned-when-equivalent",
    "loop-invariant-code-motion",
    "control-flow-sink",
    "mem2reg",
    "sroa",
]
MODULE_PASSES = ["inline", "inline{default-pipeline=}", "symbol-dce", "remove-dead-values"]
# These pay no heed to a buffer being freed, so they are for programs that free nothing.
PLACEMENT_PASSES = [
    "func.func(buffer-hoisting)",
    "func.func(buffer-loop-hoisting)",
    "func.func(promote-buffers-to-stack)",
]
TRANSFORM = (
    "transform-preload-library{transform-library-paths="
    f'"{Path(__file__).with_name("hoist-from-loops.mlir")}"}},transform-interpreter'
)
BUFFERIZATION = (
    "one-shot-bufferize{allow-return-allocs-from-loops unknown-type-conversion=identity-layout-map}"
)
DEALLOCATION = "buffer-deallocation-pipeline"
LIVENESS = "func.func(optimize-allocation-liveness)"


def general_pass(rng: random.Random) -> str:
    name, style = rng.choice(FUNCTION_PASSES + MODULE_PASSES), rng.random()
    if style < 0.15 and name in FUNCTION_PASSES:
        return f"{rng.choice(['func.func', 'func.func', 'u.func'])}({name})"
    if style > 0.92:
        inner = f"{name},{rng.choice(FUNCTION_PASSES)}"
        return f'composite-fixed-point-pass{{pipeline="{inner}" max-iterations=3}}'
    return name


def random_pipeline(rng: random.Random, memory: str) -> list[str]:
    def some(special: list[str], count: int) -> list[str]:
        return [
            rng.choice(special) if special and rng.random() < 0.55 else general_pass(rng)
            for _ in range(count)
        ]

    before, after = rng.randint(0, 2), rng.randint(0, 2)
    if memory == "tensors":
        return [*some([], before // 2), BUFFERIZATION, *some(PLACEMENT_PASSES, after)]
    if memory == "leaked" and rng.random() < 0.15:
        return [*some([], before), TRANSFORM, *some(PLACEMENT_PASSES, after)]
    if memory == "deallocated":
        return [*some(PLACEMENT_PASSES, before), DEALLOCATION, *some([LIVENESS], after)]
    special = {"leaked": PLACEMENT_PASSES, "freed": [LIVENESS], "stack": ["mem2reg"]}
    return some(special.get(memory, []), rng.randint(1, 4))
