"""The C example builds and runs outside the checkout, by each way of installing."""

import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import api

EXAMPLES = api.ROOT / "examples"


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    if result.returncode != 0:
        raise AssertionError(f"{command} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


class Consumer(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.source = shutil.copytree(EXAMPLES / "c", self.folder / "source")
        shutil.copy(Path(__file__).with_name("consumer") / "CMakeLists.txt", self.source)

    def check(self, program):
        self.assertNotIn(str(api.BUILD), run("ldd", program))
        self.assertEqual(
            run(program, EXAMPLES / "program.mlir"), (EXAMPLES / "program.expected").read_text()
        )

    def build_with_cmake(self, option):
        run("cmake", "-GNinja", "-S", self.source, "-B", self.folder / "build", option)
        run("cmake", "--build", self.folder / "build", "--target", "consumer")
        return self.folder / "build" / "consumer"


class Installed(Consumer):
    def install_and_move(self):
        run("cmake", "--install", api.BUILD, "--prefix", self.folder / "first")
        return (self.folder / "first").rename(self.folder / "moved")

    def flags(self, prefix, *options):
        environment = {**os.environ, "PKG_CONFIG_PATH": str(next(prefix.rglob("pkgconfig")))}
        return shlex.split(
            run("pkg-config", "--cflags", "--libs", *options, "mlir-graft", env=environment)
        )

    def build_with_gcc(self, flags, sources=None):
        run("gcc", *(sources or self.source.glob("*.c")), *flags, "-o", self.folder / "consumer")
        return self.folder / "consumer"

    def test_pkg_config(self):
        self.check(self.build_with_gcc(self.flags(self.install_and_move())))

    def test_pkg_config_static(self):
        prefix = self.install_and_move()
        flags = self.flags(prefix, "--static")
        flags[flags.index("-lmlir-graft")] = "-l:libmlir-graft.a"
        program = self.build_with_gcc(flags)
        self.assertNotIn("libmlir-graft", run("ldd", program))
        self.check(program)

    def test_a_host_with_its_own_copy_refuses_a_plugin(self):
        flags = self.flags(self.install_and_move(), "--static")
        flags[flags.index("-lmlir-graft")] = "-l:libmlir-graft.a"
        program = self.build_with_gcc(flags, [Path(__file__).with_name("LoadPlugin.c")])
        self.assertIn(
            "links MLIR or mlir-graft statically",
            run(program, api.BUILD / "lib" / "libsample-plugin.so"),
        )

    def test_find_package(self):
        self.check(self.build_with_cmake(f"-DCMAKE_PREFIX_PATH={self.install_and_move()}"))

    def test_debian_package(self):
        run("cpack", "--config", api.BUILD / "CPackConfig.cmake", "-B", self.folder / "cpack")
        package = next((self.folder / "cpack").glob("mlir-graft-22_*.deb"))
        depends = [
            each.split()[0] for each in run("dpkg-deb", "--field", package, "Depends").split(",")
        ]
        self.assertLessEqual({"libc6", "libllvm22", "libmlir-22-dev"}, set(depends))
        run("lintian", "--allow-root", "--fail-on", "error", package)
        run("dpkg-deb", "--extract", package, self.folder / "root")
        self.check(self.build_with_gcc(self.flags(self.folder / "root")))

    def test_a_client_built_with_gcc_passes_the_c_suite(self):
        suite = api.ROOT / "tests" / "c"
        paths = {
            "LLVM_BIN": api.LLVM_BIN,
            "FROZEN": suite / "frozen",
            "LIBRARIES": api.BUILD / "lib",
            "SHOP_TD": api.ROOT / "tests" / "tablegen" / "Shop.td",
            "SHOP_JSON": api.BUILD / "tests" / "tablegen" / "Shop.json",
        }
        flags = [f'-D{name}="{path}"' for name, path in paths.items()]
        flags += [
            api.BUILD / "lib" / "libtest-cpp-dialect.a",
            *self.flags(self.install_and_move(), "--static"),
        ]
        self.assertIn(
            " passed, 0 failed",
            run(self.build_with_gcc(flags, list(suite.glob("*.c"))), cwd=self.folder),
        )


class Fetched(Consumer):
    def test_fetch_content(self):
        repository = self.folder / "repository"
        for name in ("capi", "cmake", "pkgconfig"):
            shutil.copytree(api.ROOT / name, repository / name)
        for name in ("CMakeLists.txt", "LICENSE"):
            shutil.copy(api.ROOT / name, repository)
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for step in (
            ["init", "--initial-branch=main"],
            ["add", "."],
            ["commit", "--message=Sources"],
        ):
            run("git", "-C", repository, *identity, *step)
        self.check(self.build_with_cmake(f"-DGRAFT_GIT_URL={repository.as_uri()}"))
