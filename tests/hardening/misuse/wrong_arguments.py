"""The ways in which an argument can be wrong, by its type."""

import re
from collections.abc import Iterator

from declarations import ENUMS, MODELS, is_handle, needs_a_callback, pointee
from sound_arguments import USUAL

TEXTS = {
    "empty": 'STR("")',
    "dataless": "(MlirStringRef){NULL, 5}",
    "not UTF-8": r'STR("\xff\xfe")',
    "huge": "hugeText()",
}
# The third is 0 once it is narrowed to `unsigned`.
NUMBERS = {"-1": "-1", "min": "INTPTR_MIN", "2^32": "(intptr_t)1 << 32", "max": "INTPTR_MAX"}
# How a sound list or array of one element is written, with the element as the group.
COLLECTION = r"(?:with\w+\(NEW\(\w+\), |\(MlirAttribute\[\]\)\{)(.*)[)}]"
ELEMENTS = {
    "GraftParameterList": "MlirAttribute",
    "GraftTile": "MlirValue",
    "const MlirAttribute *": "MlirAttribute",
}


def foreign(kind: str, sound: str) -> str:
    """The counterpart of a sound handle in the other context."""
    if re.search(r"\(own\.op, ", sound):
        sound = USUAL[kind]
    return re.sub(r"\bown\b", "foreign", sound)


def wrong(kind: str, sound: str, has_context: bool) -> Iterator[tuple[str, str]]:
    """A label and a C expression for each.

    A handle of another context is wrong only if the other arguments have a context.
    """
    if kind == "MlirStringRef":
        yield from TEXTS.items()
    elif kind == "intptr_t":
        yield from NUMBERS.items()
    elif kind in ENUMS:
        yield from {"-1": "-1", "next": str(ENUMS[kind] + 1), "max": "INT32_MAX"}.items()
    elif is_handle(kind):
        yield "null", f"({kind}){{0}}"
        if kind.startswith("Mlir") and has_context and "own" in sound:
            yield "foreign", foreign(kind, sound)
    elif kind.endswith(("*", ")", "Callback")):
        yield "null", "NULL"

    if (model := pointee(kind)) in MODELS:
        sizes = {"0": "0", "short": "8", "long": f"sizeof({model}) + 8", "max": "SIZE_MAX"}
        for label, size in sizes.items():
            yield f"of size {label}", f"newModel({size}, 0)"
        if needs_a_callback(model):
            yield "without callbacks", f"newModel(sizeof({model}), MaxCallbacks)"
    if kind == "const MlirStringRef *":
        for label, text in TEXTS.items():
            yield f"holding {label}", f'(MlirStringRef[]){{{text}, STR("r")}}'
    if has_context and (collection := re.fullmatch(COLLECTION, sound)):
        element = ELEMENTS.get(kind, f"Mlir{kind.removeprefix('Graft').removesuffix('List')}")
        start, end = collection.span(1)
        for label, value in wrong(element, collection[1], has_context):
            yield f"holding {label}", sound[:start] + value + sound[end:]
