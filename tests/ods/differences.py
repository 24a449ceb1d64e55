"""Says what the driver's answer about one instance comes to."""

import re

Answer = dict[str, str]
FAILURES = ("refused", "crash", "invalid", "does not read back", "unread", "unexplained")
GENERIC = re.compile(r'"o\.op\d+"\(|o<"')


def judge(answer: Answer) -> str:
    for failure in ("crash", "invalid"):
        if failure in answer:
            return failure
    checks = ["ours reads ours", "bytecode", "generic", "with locations"]
    # Without aliases, MLIR leaves out resources, and cannot read a `>=` in a dialect's type.
    if not re.search(r"affine_set|dense_resource", answer["our text"]):
        checks.append("without aliases")
    if any(answer[check] for check in checks):
        return "does not read back"
    is_generic = GENERIC.search(answer["our text"])
    if "ODS text" not in answer:
        return "generic" if is_generic else "as its format says"
    if answer["ODS reads ODS"]:
        if answer["our text"] == answer["ODS text"]:
            return "same text, which ODS cannot read back"
        return (
            f"ODS cannot read back its text, and ours is {'generic' if is_generic else 'another'}"
        )
    if answer["ours reads ODS"] or answer["ODS reads ours"]:
        return "unread"
    return "same" if answer["our text"] == answer["ODS text"] else "unexplained"
