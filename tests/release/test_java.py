"""Today's jar against the release's API, and under the release's examples."""

import tempfile
import unittest
import zipfile
from pathlib import Path

import api
import release

JAR = api.BUILD / "java" / "maven" / "mlir-graft.jar"
# The sources, main class, input and output of each, under examples/.
EXAMPLES = [
    ("java", "calc.Main", "program.mlir", "program.expected"),
    (
        "inspector/src/main/java/inspector",
        "inspector.Main",
        "inspector/sample.mlir",
        "inspector/sample.expected",
    ),
]


class Java(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.examples = release.extract(release.commit(), cls.folder) / "examples"
        cls.old_jar = api.BUILD / "tests" / "release" / f"mlir-graft-{release.commit()}.jar"
        if not cls.old_jar.exists():
            release.run(api.ROOT / "bindings/java/build-jar", cls.old_jar, release.commit())

    def compare(self, jar):
        release.run(api.ROOT / "bindings/java/check-compatible", self.old_jar, jar)

    def output(self, example, compiled_against, runs_on):
        sources, main, argument, _ = example
        classes = tempfile.mkdtemp(dir=self.folder)
        release.run(
            *("javac", "--release", "17", "-encoding", "UTF-8", "-cp", compiled_against),
            *("-d", classes, *(self.examples / sources).rglob("*.java")),
        )
        argument = self.examples / argument
        return release.run(
            *("java", "-Xss8m", f"-XX:ErrorFile={classes}/crash.log"),
            *("-cp", f"{runs_on}:{classes}", main, argument.name),
            cwd=argument.parent,
        )

    def without_pure(self):
        """Today's jar, in which the method `pure` has been renamed."""
        broken = self.folder / "broken.jar"
        with zipfile.ZipFile(JAR) as source, zipfile.ZipFile(broken, "w") as copy:
            for name in source.namelist():
                content = source.read(name)
                if name.endswith(".class"):
                    content = content.replace(b"\1\0\4pure", b"\1\0\4neat")
                copy.writestr(name, content)
        return broken

    def test_the_api_is_compatible(self):
        self.compare(JAR)

    def test_the_examples_run_with_and_without_recompiling(self):
        for example in EXAMPLES:
            expected = (self.examples / example[-1]).read_text()
            for jar in (self.old_jar, JAR):
                with self.subTest(example[1], compiled_against=jar.name):
                    self.assertEqual(self.output(example, jar, JAR), expected)

    def test_the_comparison_notices_a_method_that_has_gone(self):
        with self.assertRaisesRegex(release.Failure, r"pure\(\):METHOD_REMOVED"):
            self.compare(self.without_pure())

    def test_an_example_notices_a_method_that_has_gone(self):
        with self.assertRaisesRegex(release.Failure, "NoSuchMethodError.*pure"):
            self.output(EXAMPLES[0], self.old_jar, self.without_pure())
