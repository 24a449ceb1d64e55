"""Lists the cases of a function, and spells them in C."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import api
from declarations import OWNED, is_handle
from expectations import NOTHING, expectation, returns_failure, sound_expectation
from sound_arguments import INPUTS, scene, sound
from wrong_arguments import wrong


@dataclass(frozen=True)
class Case:
    description: str
    arguments: list[str]
    expectation: str


def cases(function: api.Function) -> Iterator[Case]:
    base = [sound(function, parameter) for parameter in function.parameters]
    bound = [bool(re.search(r"(?<!&)\bown\b|SINK", argument)) for argument in base]
    for index, parameter in enumerate(function.parameters):
        has_context = any(bound[:index] + bound[index + 1 :])
        for label, value in wrong(parameter.type, base[index], has_context):
            yield Case(
                f"{function.name}.{parameter.name} {label}",
                [*base[:index], value, *base[index + 1 :]],
                expectation(function, parameter, label),
            )
    # It comes last, to show that no case failed merely because an earlier one had run.
    yield Case(function.name, base, sound_expectation(function))


def is_nothing(function: api.Function) -> str:
    if function.result == "MlirStringRef":
        return "answer.length == 0"
    return NOTHING.get(function.name) or (
        "!answer.ptr" if is_handle(function.result) else "!answer"
    )


def body(function: api.Function, arguments: list[str]) -> Iterator[str]:
    # One by one, as C leaves the order of arguments open.
    names = [f"argument{index}" for index in range(len(arguments))]
    for parameter, name, argument in zip(function.parameters, names, arguments, strict=True):
        yield f"__typeof__({parameter.type}) {name} = {argument};"
    if function.name.endswith(("Destroy", "OpStateBuild")):
        yield "disown(argument0.ptr);"
    call = f"{function.name}({', '.join(names)})"
    if function.result == "void":
        yield f"{call};"
    elif returns_failure(function):
        yield f"noteError({call});"
    else:
        yield f"{function.result} answer = {call};"
        yield f"noteAnswer({is_nothing(function)});"
        if function.result in OWNED and re.search("Create|Clone", function.name):
            yield f"keep{function.result}(answer);"


def spell(function: api.Function, listed: list[Case]) -> Iterator[str]:
    for number, case in enumerate(listed):
        yield f"static void {function.name}{number}(void) {{"
        yield from (f"  {line}" for line in body(function, case.arguments))
        yield "}"
    where = scene(function, listed[-1].arguments)
    yield f"TEST({function.name}Misused) {{"
    yield f"  extern const Scene {where};"
    yield "  static const Case cases[] = {"
    for number, case in enumerate(listed):
        yield f'      {{"{case.description}", {function.name}{number}, {case.expectation}}},'
    yield "  };"
    yield f'  runCases(&{where}, "{INPUTS.get(function.name)}", cases, {len(listed)});'
    yield "}"
