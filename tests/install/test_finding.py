"""CMake finds an MLIR, follows its settings, and says what is wrong with one."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import api

REAL = api.LLVM_BIN.parent


class Finding(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def imitate(self, answers="", without=()):
        """A prefix of links to this build's MLIR, whose llvm-config gives other answers."""
        prefix = self.folder / "prefix"
        (prefix / "lib/cmake/mlir").mkdir(parents=True)
        (prefix / "lib/cmake/mlir/MLIRConfig.cmake").touch()
        for library in (REAL / "lib").glob("lib*"):
            if not library.name.startswith(without):
                (prefix / "lib" / library.name).symlink_to(library)
        (prefix / "bin").mkdir()
        program = prefix / "bin" / "llvm-config"
        program.write_text(
            f'#!/bin/sh\ncase "$*" in\n{answers}\n--libdir) echo {prefix}/lib;;\n'
            f'*) exec {api.LLVM_BIN}/llvm-config "$@";;\nesac\n'
        )
        program.chmod(0o755)
        return f"-DMLIR_DIR={prefix}/lib/cmake/mlir"

    def configure(self, *options):
        command = ["cmake", "-GNinja", "-S", api.ROOT, "-B", self.folder / "build", *options]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        return " ".join(result.stderr.split()) if result.returncode else ""

    def library_flags(self):
        commands = json.loads((self.folder / "build/compile_commands.json").read_text())
        (command,) = (each for each in commands if each["file"].endswith("Support/Error.cpp"))
        return command["command"].split()

    def test_archives_alone_give_a_static_build_that_follows_the_settings(self):
        mlir = self.imitate(
            "--has-rtti) echo NO;; --assertion-mode) echo ON;;", ("libMLIR.so", "libLLVM.so")
        )
        # These archives have no assertions, so nothing that has them could be linked.
        self.assertEqual(self.configure(mlir, f"-DGRAFT_PROBED_MLIR={REAL}"), "")
        flags = self.library_flags()
        self.assertIn("-fno-rtti", flags)
        self.assertEqual([flag for flag in flags if "NDEBUG" in flag][-1], "-UNDEBUG")
        self.assertEqual((self.folder / "build/languages.txt").read_text(), "c\n")
        self.assertNotIn("libmlir-graft.so", (self.folder / "build/build.ninja").read_text())
        self.assertIn("needs a shared MLIR", self.configure("-DGRAFT_BUILD_JAVA=ON"))

    def test_another_version_is_refused(self):
        mlir = self.imitate("--version*) echo 19.1.7; echo /include;;")
        self.assertIn("is version 19.1.7, but this library is for", self.configure(mlir))

    def test_a_folder_without_mlir_is_refused(self):
        self.assertIn("MLIR_DIR must be", self.configure(f"-DMLIR_DIR={self.folder}"))

    def test_a_compiler_of_the_other_family_is_refused(self):
        cache = (api.BUILD / "compile_commands.json").read_text()
        other = "g++" if "clang++" in cache else "clang++"
        refusal = self.configure(self.imitate(), f"-DCMAKE_CXX_COMPILER={other}")
        self.assertIn("names MLIR's traits differently", refusal)

    def test_without_apt_the_scripts_say_what_is_missing(self):
        for name in ("bash", "dirname", "cmake", "ninja", "python3", "javac"):
            (self.folder / name).symlink_to(shutil.which(name))
        result = subprocess.run(
            [api.ROOT / "scripts" / "install-packages"],
            env={**os.environ, "PATH": str(self.folder), "CARGO_HOME": str(self.folder)},
            capture_output=True,
            text=True,
            check=True,
        )
        self.assertIn("This is not Debian", result.stdout)
        self.assertIn("There is no cargo. For Rust, install", result.stderr)
        self.assertIn("There is no mvn swig. For Java, install", result.stderr)
