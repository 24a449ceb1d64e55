"""Says what the driver's answer about one instance comes to."""

import re

Answer = dict[str, str]
FAILURES = ("refused", "crash", "invalid", "does not read back", "unread", "unexplained")
GENERIC = re.compile(r'"o\.op\d+"\(|o<"')
OPTIONAL_KIND = re.compile(r"OptionalAttr<(K\d+|E\d+Own)>")


def reads_back(answer: Answer) -> bool:
    checks = ["ours reads ours", "bytecode", "generic", "with locations"]
    # Without aliases, MLIR leaves out resources, and cannot read a `>=` in a dialect's type.
    if not re.search(r"affine_set|dense_resource", answer["our text"]):
        checks.append("without aliases")
    return not any(answer[check] for check in checks)


def judge(answer: Answer, definition: str) -> str:
    for failure in ("crash", "invalid"):
        if failure in answer:
            return failure
    if not reads_back(answer):
        return "does not read back"
    is_generic = GENERIC.search(answer["our text"])
    if "ODS text" not in answer:
        return "generic" if is_generic else "as its format says"
    is_same = answer["our text"] == answer["ODS text"]
    if answer["ODS reads ODS"]:
        ours = "the same" if is_same else "generic" if is_generic else "another"
        return f"ODS cannot read back its text, and ours is {ours}"
    if answer["ours reads ODS"] and is_generic and OPTIONAL_KIND.search(definition):
        return "ours takes what follows an absent attribute for a stripped kind"
    if answer["ours reads ODS"] or answer["ODS reads ours"]:
        return "unread"
    if is_generic and answer["ODS without aliases"]:
        return "ODS reads back its text only with aliases, and ours is generic"
    return "same" if is_same else "unexplained"
