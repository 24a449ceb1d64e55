"""Each callback of the twin dialect fails, and lies, in each conformance case that reaches it."""

import importlib.machinery
import importlib.util
import re
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor

import api

CONFORMANCE = api.ROOT / "tests" / "conformance"
loader = importlib.machinery.SourceFileLoader("check", str(CONFORMANCE / "check"))
check = importlib.util.module_from_spec(importlib.util.spec_from_loader("check", loader))
loader.exec_module(check)


def try_faults(case):
    source = case.source.partition("// INVALID:")[0]
    # A remark prints its op, and the printer swallows what the verifier says.
    source = re.sub(r"transform\.debug\.emit_remark_at.*", "", source)
    if case.mode == "same":
        source = check.output_of([*check.STOCK, check.GENERIC], source)
    command = [api.BUILD / "bin" / "twin-faults", case.pipeline]
    return subprocess.run(
        command,
        input=case.to_twins(source),
        capture_output=True,
        text=True,
        timeout=600,
        check=False,
    )


class Faults(unittest.TestCase):
    def test_the_host_lives_and_hears_of_each(self):
        cases = [
            case
            for path in sorted(CONFORMANCE.glob("cases/*.mlir"))
            for case in check.read_cases(path)
        ]
        reached = set()
        with ThreadPoolExecutor(2) as pool:
            for case, result in zip(cases, pool.map(try_faults, cases), strict=True):
                reached.update(result.stdout.splitlines())
                lines = result.stderr.splitlines()
                wrong = [
                    f"{lines[index - 1]}: {line}"
                    for index, line in enumerate(lines)
                    if "WRONG" in line
                ]
                last = max(
                    (index for index, line in enumerate(lines) if ", callback " in line), default=0
                )
                with self.subTest(case.name):
                    self.assertEqual(
                        result.returncode, 0, "\n".join(wrong[:3] or lines[last:][:30])
                    )
        self.assertGreaterEqual(len(reached), 50)
