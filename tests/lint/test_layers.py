"""The library's folders keep their order, and the check notices when they do not."""

import subprocess
import tempfile
import unittest
from pathlib import Path

import api


def check(sources):
    command = [Path(__file__).with_name("layers"), sources]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    return result.returncode, result.stderr


class Layers(unittest.TestCase):
    def check_one(self, name, header):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, name).parent.mkdir()
            Path(folder, name).write_text(f'#include "{header}"\n')
            return check(folder)

    def test_the_library_keeps_the_order(self):
        self.assertEqual(check(api.ROOT / "capi" / "src"), (0, ""))

    def test_a_later_or_a_neighbouring_folder_is_refused(self):
        for folder, header in [
            ("Support", "Runtime/Failure.h"),
            ("Syntax", "Interfaces/Edges.h"),
            ("Support", "../Host/Tool.h"),
        ]:
            self.assertEqual(
                self.check_one(f"{folder}/A.cpp", header),
                (1, f"{folder}/A.cpp: {folder}/ may not include {header}\n"),
            )

    def test_a_new_folder_needs_a_place(self):
        self.assertEqual(self.check_one("Extra/A.cpp", "Support/Error.h")[0], 1)
