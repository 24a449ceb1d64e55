"""The ABI guards hold, and each of them notices a real break."""

import shutil
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import api

GUARD = Path(__file__).with_name("guard")


class Guards(unittest.TestCase):
    def guard_after(self, header, old, new):
        with tempfile.TemporaryDirectory() as folder:
            include = shutil.copytree(api.INCLUDE, Path(folder, "include"))
            path = include / "mlir-graft" / header
            self.assertIn(old, path.read_text())
            path.write_text(path.read_text().replace(old, new))
            result = subprocess.run(
                [GUARD, "--include", include], capture_output=True, text=True, check=False
            )
        self.assertEqual(result.returncode, 1, result.stderr)
        return result.stdout

    def test_the_abi_is_as_recorded(self):
        subprocess.run([GUARD], check=True)

    def test_abidiff_sees_a_changed_parameter(self):
        report = self.guard_after("Interfaces/MemoryEffects.h", "int32_t stage", "int64_t stage")
        self.assertRegex(report, "(?s)abidiff:.*graftEffectSetStage")

    def test_the_ledger_sees_a_renumbered_enumerator(self):
        report = self.guard_after(
            "Traits.h", "GraftTraitCommutative = 9", "GraftTraitCommutative = 90"
        )
        self.assertIn("ledger.txt: lost GraftTraitCommutative 9", report)

    def test_the_ledger_sees_an_inserted_field(self):
        report = self.guard_after(
            "Fold.h", "GRAFT_MODEL_HEADER;", "GRAFT_MODEL_HEADER; void *early;"
        )
        self.assertIn("ledger.txt: lost GraftFoldModel.fold 24", report)

    def test_an_appended_field_is_no_break(self):
        report = self.guard_after("Fold.h", "} GraftFoldModel;", "void *late; } GraftFoldModel;")
        self.assertIn("The ABI has grown", report)

    def test_the_symbol_list_sees_a_lost_function(self):
        with tempfile.TemporaryDirectory() as folder:
            library = Path(folder, "lib.so")
            subprocess.run(
                ["gcc", "-shared", "-xc", "-", "-o", library],
                input=b"int graftGetVersion;",
                check=True,
            )
            result = subprocess.run(
                [GUARD, "--library", library], capture_output=True, text=True, check=False
            )
        self.assertIn("symbols.txt: lost graftDialectCreate@@MLIR_GRAFT_1", result.stdout)
        self.assertIn("not in the last node of capi/exports.map: graftGetVersion", result.stdout)


class Headers(unittest.TestCase):
    def test_each_compiles_alone_and_strictly(self):
        def compile_with(compiler, language):
            flags = [
                "-pedantic",
                "-Wall",
                "-Wextra",
                "-Werror",
                "-fsyntax-only",
                f"-I{api.INCLUDE}",
                "-isystem",
                api.LLVM_INCLUDE,
            ]
            with tempfile.TemporaryDirectory() as folder:
                sources = [Path(folder, f"{index}.c") for index, _ in enumerate(api.headers())]
                for source, header in zip(sources, api.headers(), strict=True):
                    source.write_text(f'#include "{header.relative_to(api.INCLUDE)}"\n')
                subprocess.run([compiler, *language, *flags, *sources], check=True)

        compilers = ["gcc", api.LLVM_BIN / "clang"]
        languages = [["-xc", "-std=c11"], ["-xc++", "-std=c++17"]]
        with ThreadPoolExecutor(2) as pool:
            for run in [
                pool.submit(compile_with, each, language)
                for each in compilers
                for language in languages
            ]:
                run.result()

    def test_the_umbrella_includes_each(self):
        umbrella = (api.INCLUDE / "mlir-graft" / "Graft.h").read_text()
        missing = [
            header.name
            for header in api.headers()
            if f'"{header.relative_to(api.INCLUDE)}"' not in umbrella
        ]
        self.assertEqual(missing, ["Graft.h"])
