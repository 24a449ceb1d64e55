"""Drops passes, statements and facts from a failing case for as long as it still fails."""

from collections.abc import Sequence
from dataclasses import replace

from seeds import Recipe, write_program
from toolchain import Toolchain
from verdicts import examine, excuse

# The position of a pass, the identity of a statement, or a fact.
Part = tuple[str, int | str]


def parts_of(recipe: Recipe, kind: str) -> list[Part]:
    if kind == "pass":
        return [(kind, index) for index in range(len(recipe.passes))]
    if kind == "statement":
        return [(kind, key) for key in write_program(recipe.seed, recipe.omitted).statement_ids]
    return [(kind, fact) for fact in recipe.case().facts]


def without(recipe: Recipe, parts: Sequence[Part]) -> Recipe:
    statements = {int(key) for kind, key in parts if kind == "statement"}
    return replace(
        recipe,
        facts=tuple(fact for fact in recipe.facts if ("fact", fact) not in parts),
        passes=tuple(p for index, p in enumerate(recipe.passes) if ("pass", index) not in parts),
        omitted=recipe.omitted | statements,
    )


def reduce(tools: Toolchain, recipe: Recipe, verdict: str) -> Recipe:
    def first_failing(recipes: list[Recipe]) -> Recipe | None:
        cases = [candidate.case() for candidate in recipes]
        for candidate, case, finding in zip(recipes, cases, examine(tools, cases), strict=True):
            excuse(tools, [case], [finding])
            if finding.verdict == verdict:
                return candidate
        return None

    def step(kind: str) -> Recipe | None:
        parts = parts_of(recipe, kind)
        findings = examine(tools, [without(recipe, [part]).case() for part in parts])
        spare = [part for part, f in zip(parts, findings, strict=True) if f.verdict == symptom]
        # Parts that can each go can mostly go together.
        groups = [spare[: len(spare) >> shift] for shift in range(len(spare).bit_length())]
        return first_failing([without(recipe, group) for group in groups]) or first_failing(
            [without(recipe, [part]) for part in spare[1:6]]
        )

    symptom = examine(tools, [recipe.case()])[0].verdict
    for kind in ("pass", "statement", "fact", "pass"):
        while smaller := step(kind):
            recipe = smaller
    return recipe
