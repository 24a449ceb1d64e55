"""Decides what became of each case."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from lowering import lower
from pipelines import PRIVATIZE_ALL, PRIVATIZE_HELPERS
from toolchain import UNRUNNABLE, Answer, Case, Toolchain, ToolFailure, stock_opt

SAME, REFUSED, STOCKS = "same", "refused", "stock's"
WRONG, CRASH, INVALID = FAILURES = ("WRONG", "CRASH", "INVALID")
# What mlir-opt prints first when a pass declines a program, and does not break it.
STOCK_REFUSALS = re.compile("not supported|are supported|must implement|need to implement")


@dataclass
class Finding:
    verdict: str
    detail: str
    answer: Answer


def compare(answer: Answer, outputs: dict[str, str]) -> Finding:
    outcome, error = answer.get("outcome"), answer.get("error", "no message")
    step = answer.get("pass", "parsing").partition("{")[0]
    if outcome is None:
        return Finding(CRASH, f"{step}: {answer.get('signal', 'exits')}", answer)
    if outcome in ("rejected", "refused"):
        return Finding(REFUSED, f"{step}: {error}", answer)
    if outcome == "invalid":
        return Finding(INVALID, f"{step}: {error}", answer)
    if answer["before"] == answer["after"]:
        return Finding(SAME, "unchanged", answer)
    expected, actual = outputs[answer["before"]], outputs[answer["after"]]
    if expected.startswith(UNRUNNABLE) or "FAULT" in expected:
        return Finding(INVALID, f"before any pass: {expected}", answer)
    if actual.startswith(UNRUNNABLE):
        return Finding(INVALID, actual, answer)
    if actual != expected:
        return Finding(WRONG, f"prints [{actual}], not [{expected}]", answer)
    return Finding(SAME, f"prints [{actual}]", answer)


def examine(tools: Toolchain, cases: Sequence[Case]) -> list[Finding]:
    answers = tools.optimise(cases)
    changed = [
        a for a in answers if "outcome" in a and a.get("after") not in (None, a.get("before"))
    ]
    outputs = tools.run([answer[when] for answer in changed for when in ("before", "after")])
    return [compare(answer, outputs) for answer in answers]


def excuse(tools: Toolchain, cases: Sequence[Case], findings: Sequence[Finding]) -> None:
    """Sets apart the failures that mlir-opt also has on the program in stock ops."""
    to_run = []
    for case, finding in zip(cases, findings, strict=True):
        before = finding.answer.get("before")
        if finding.verdict not in FAILURES or not before or finding.detail.startswith("before"):
            continue
        options = ("--mlir-print-op-generic", "--mlir-print-local-scope")
        try:
            # No stock function stays public by itself.
            passes = ",".join(case.passes).replace(PRIVATIZE_ALL, PRIVATIZE_HELPERS)
            after = stock_opt(passes, lower(before), *options, seconds=20)
            to_run.append((finding, before, after.decode()))
        except ToolFailure as failure:
            if not STOCK_REFUSALS.search(str(failure)):
                finding.verdict = STOCKS
    outputs = tools.run([program for _, *programs in to_run for program in programs])
    for finding, original, optimised in to_run:
        if outputs[original] != outputs[optimised]:
            finding.verdict = STOCKS


def judge(tools: Toolchain, cases: Sequence[Case]) -> list[Finding]:
    findings = examine(tools, cases)
    excuse(tools, cases, findings)
    return findings
