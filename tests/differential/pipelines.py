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
PRIVATIZE_HELPERS, PRIVATIZE_ALL = (
    "symbol-privatize{exclude=main}",
    "symbol-privatize{exclude=none}",
)
RUNTIME_CHECKS = "generate-runtime-verification{verbose-level=0}"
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
BUFFERIZATION_OF_CALLS = BUFFERIZATION.replace("{", "{bufferize-function-boundaries ")
SUBSET_PASSES = ["loop-invariant-subset-hoisting", "eliminate-empty-tensors"]
SPACE_CASTS = "bubble-down-memory-space-casts"
AFFINE_PASSES = ["func.func(affine-loop-invariant-code-motion)", "canonicalize", "inline"]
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
    if memory == "slices":
        last = [BUFFERIZATION] if rng.random() < 0.6 else []
        return [
            *some(SUBSET_PASSES, before),
            rng.choice(SUBSET_PASSES),
            *last,
            *some([], after // 2),
        ]
    if memory == "boxes":
        bufferization = rng.choice([BUFFERIZATION, BUFFERIZATION_OF_CALLS])
        return [*some(["cse"], before), bufferization, *some([], after // 2)]
    if memory == "spaces":
        return [*some([], before // 2), SPACE_CASTS, *some(PLACEMENT_PASSES, after)]
    if memory == "leaked" and rng.random() < 0.15:
        return [*some([], before), TRANSFORM, *some(PLACEMENT_PASSES, after)]
    if memory == "deallocated":
        return [*some(PLACEMENT_PASSES, before), DEALLOCATION, *some([LIVENESS], after)]
    special = {
        "leaked": PLACEMENT_PASSES,
        "freed": [LIVENESS],
        "stack": ["mem2reg"],
        "measured": [*AFFINE_PASSES, RUNTIME_CHECKS],
    }
    return some(special.get(memory, []), rng.randint(1, 4))


def add_extra_passes(rng: random.Random, passes: list[str], has_fixed_entry: bool) -> None:
    """These suit any program, and matter by what later passes make of their work."""
    if rng.random() < 0.08:
        passes.insert(rng.randint(0, len(passes)), RUNTIME_CHECKS)
    if rng.random() < (0.6 if has_fixed_entry else 0.05):
        passes.insert(0, PRIVATIZE_ALL if has_fixed_entry else PRIVATIZE_HELPERS)
