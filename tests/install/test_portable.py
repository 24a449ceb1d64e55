"""This build's twins and C suite, unchanged, run with a library that is built on another MLIR."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import api
from test_install import EXAMPLES, run

OTHER = api.BUILD / "portable"
CONFORMANCE = api.ROOT / "tests" / "conformance"
CASES = [*sorted(CONFORMANCE.glob("cases/*.mlir")), api.BUILD / "tests/conformance/random.mlir"]
HAS_JAVA = "java" in os.environ["GRAFT_LANGUAGES"]


def find_other_mlir():
    if "GRAFT_OTHER_MLIR" in os.environ:
        return Path(os.environ["GRAFT_OTHER_MLIR"])
    prefix = api.BUILD / "mlir-21"
    if not (prefix / "bin" / "mlir-opt").exists():
        if not shutil.which("micromamba"):
            raise AssertionError("install micromamba, or name an MLIR 21 in GRAFT_OTHER_MLIR")
        run("micromamba", "create", "--yes", "-p", prefix, "-c", "conda-forge", "mlir=21.1.8")
    return prefix


class Portable(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.mlir = find_other_mlir()

    def build(self, *, static):
        """Both kinds of build share their objects. Optimising would double the time."""
        run(
            *("cmake", "-GNinja", "-S", api.ROOT, "-B", OTHER, "-DCMAKE_BUILD_TYPE=None"),
            *(f"-DMLIR_DIR={self.mlir}/lib/cmake/mlir", "-DGRAFT_WERROR=ON"),
            *("-DGRAFT_BUILD_TESTS=OFF", f"-DGRAFT_STATIC_MLIR={static}"),
            f"-DGRAFT_BUILD_JAVA={HAS_JAVA and not static}",
        )
        run("cmake", "--build", OTHER, "--parallel", str(os.cpu_count()))

    def check_cases(self, tool, llvm_bin, expected, *options):
        result = subprocess.run(
            [CONFORMANCE / "check", *options, shlex.join(map(str, tool)), *CASES],
            env={**os.environ, "LLVM_BIN": llvm_bin, "FILECHECK": api.LLVM_BIN / "FileCheck"},
            capture_output=True,
            text=True,
            check=False,
        )
        print(tool[-1], llvm_bin, result.stdout.splitlines()[-1:])
        self.assertRegex(result.stdout, r"\d{3} passed", result.stderr)
        self.assertEqual(set(re.findall(r"^FAIL (\S+):", result.stdout, re.M)), expected)

    def differences(self):
        listed = Path(__file__).with_name("differences.txt").read_text()
        return set(re.findall(r"^[^#\s]\S*", listed, re.M))

    def test_the_c_twin_conforms_to_each_mlir_opt(self):
        self.build(static=False)
        twin = api.BUILD / "bin" / "twin-opt-c"
        with_other = ["env", f"LD_LIBRARY_PATH={OTHER / 'lib'}"]
        self.assertIn("libMLIR.so.21", run(*with_other, "ldd", twin))
        self.assertNotIn("libMLIR.so.22", run(*with_other, "ldd", twin))
        self.check_cases([twin], api.LLVM_BIN, set())
        self.check_cases([*with_other, twin], self.mlir / "bin", self.differences(), "--bytecode")
        self.check_the_c_suite(with_other)
        if HAS_JAVA:
            self.check_the_java_twin()

    def check_the_c_suite(self, with_other):
        """A failed check ends the process, so each test gets its own."""

        def complain(name):
            command = [*with_other, api.BUILD / "bin" / "c-suite-portable", name]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            if done.returncode < 0:
                return signal.Signals(-done.returncode).name
            return done.returncode and done.stdout + done.stderr

        sources = [path for path in (api.ROOT / "tests/c").glob("*.c") if path.name != "Calls.c"]
        names = re.findall(r"^TEST\((\w+)", "".join(map(Path.read_text, sources)), re.M)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            complaints = dict(zip(names, pool.map(complain, names), strict=True))
        failed = {name for name, complaint in complaints.items() if complaint}
        print(f"the C suite: {len(names) - len(failed)} of {len(names)} passed")
        listed = Path(__file__).with_name("c-differences.txt").read_text()
        expected = dict(re.findall(r"^(\w+): (.+)", listed, re.M))
        self.assertEqual(failed, set(expected))
        for name, part in expected.items():
            self.assertIn(part, complaints[name])

    def check_the_java_twin(self):
        path = f"{OTHER}/java/maven/mlir-graft.jar:{api.BUILD}/java/twin-opt-java.jar"
        java = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", path]
        java += ["--enable-native-access=ALL-UNNAMED", "twin.TwinOpt"]
        self.assertIn("LLVM version 21", run(*java, "--version"))
        self.check_cases(java, self.mlir / "bin", self.differences())

    def test_with_archives_there_are_the_static_library_and_the_tools(self):
        self.build(static=True)
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        run("cmake", "--install", OTHER, "--prefix", folder)
        self.assertEqual(list(folder.rglob("*.so*")), [])
        tool = folder / "bin" / "graft-opt"
        self.assertNotIn("libMLIR", run("ldd", tool))
        report = run(tool, f"--td-file={EXAMPLES}/tablegen/Bits.td", "--td-report")
        self.assertIn("bits.rotate", report)
        environment = {**os.environ, "PKG_CONFIG_PATH": str(next(folder.rglob("pkgconfig")))}
        flags = shlex.split(run("pkg-config", "--cflags", "--libs", "mlir-graft", env=environment))
        run("gcc", *(EXAMPLES / "c").glob("*.c"), *flags, "-o", folder / "example")
        self.assertEqual(
            run(folder / "example", EXAMPLES / "program.mlir"),
            (EXAMPLES / "program.expected").read_text(),
        )
