"""The examples in the docs do what the docs say. Rust's and Java's are run with their wrappers.

A `c`, `mlir` or `tablegen` block starts with the name of the file that it is part of. In a `console` block, each
command runs in the folder of those files, against an installation, and prints what follows it.
"""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import api

DOCS = api.ROOT / "docs"
PAGES = sorted(
    set(DOCS.glob("*.md"))
    - {DOCS / f"{name}.md" for name in ("rust", "java", "tutorial", "moving")}
)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.M | re.S)


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


class Docs(unittest.TestCase):
    def test_each_command_prints_what_it_shows(self):
        prefix = Path(self.enterContext(tempfile.TemporaryDirectory()))
        subprocess.run(
            ["cmake", "--install", api.BUILD, "--prefix", prefix], check=True, capture_output=True
        )
        environment = {**os.environ, "PKG_CONFIG_PATH": str(next(prefix.rglob("pkgconfig")))}
        environment["PATH"] += f":{prefix}/bin"
        for page in PAGES:
            with self.subTest(page.name), tempfile.TemporaryDirectory() as folder:
                self.run_page(page, Path(folder), environment)

    def run_page(self, page, folder, environment):
        commands = "".join(blocks(page, "console"))
        for block in blocks(page, "c") + blocks(page, "mlir") + blocks(page, "tablegen"):
            name = re.match(r"// (\S+)\n", block)[1]
            self.assertIn(
                name, commands + "".join(re.findall(r'GRAFT_STR\(".*"\)', page.read_text()))
            )
            with (folder / name).open("a") as file:
                file.write(block)
        self.run_commands(commands, folder, environment)

    def run_commands(self, commands, folder, environment):
        for command, expected in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", commands, re.M):
            result = subprocess.run(
                ["bash", "-c", command],
                cwd=folder,
                env=environment,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                check=False,
            )
            self.assertEqual(
                (result.stdout.strip(), result.returncode), (expected.strip(), 0), command
            )

    def test_moving_a_dialect_quotes_its_example(self):
        page, example = DOCS / "moving.md", api.ROOT / "examples" / "tablegen"
        suffixes = {"tablegen": "td", "cpp": "cpp", "rust": "rs", "java": "java"}
        for language, suffix in suffixes.items():
            source = "".join(file.read_text() for file in example.rglob(f"*.{suffix}"))
            excerpts = "\n".join(blocks(page, language)).strip().split("\n\n")
            for excerpt in excerpts:
                self.assertTrue(excerpt, language)
                self.assertIn("".join(excerpt.split()), "".join(source.split()))
        (console,) = blocks(page, "console")
        self.run_commands(console.replace("$ build/", f"$ {api.BUILD}/"), api.ROOT, os.environ)

    def test_the_readme_repeats_tested_examples(self):
        for language in ("c", "rust", "java"):
            (block,) = blocks(api.ROOT / "README.md", language)
            self.assertIn(block, blocks(DOCS / f"{language}.md", language)[0])

    def test_links_lead_somewhere(self):
        for page in [
            api.ROOT / "README.md",
            api.ROOT / "examples" / "README.md",
            *DOCS.glob("*.md"),
        ]:
            for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(f"{page.name}: {path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_the_reference_has_every_function_with_its_comment(self):
        subprocess.run(
            ["doxygen", api.BUILD / "Doxyfile.reference"], check=True, stdout=subprocess.DEVNULL
        )
        pages = "".join(page.read_text() for page in api.BUILD.glob("reference/html/*_8h.html"))
        self.assertEqual(
            [each.name for each in api.functions() if f"{each.name}()" not in pages], []
        )
        self.assertIn("LLVM installs no signal handler", pages)

    def test_no_comment_leans_on_its_neighbour(self):
        leaning = re.compile(r"^(?! *///).*\n */// The same", re.M)
        sources = [*api.ROOT.glob("capi/**/*.h"), *api.ROOT.glob("capi/**/*.cpp")]
        self.assertEqual([file.name for file in sources if leaning.search(file.read_text())], [])

    def test_the_table_has_every_trait_and_interface(self):
        names = [name for name in api.enumerators() if name.startswith("GraftTrait")]
        functions = {each.name for each in api.functions()}
        for each in api.functions():
            name = each.name.removeprefix("graftInterfaceGet")
            # SubsetOpInterface comes with either of its kinds.
            if each.result == "GraftInterface" and name not in ("", "Subset"):
                of_kinds = f"graftKindDefinitionAdd{name}"
                names.append(of_kinds if of_kinds in functions else f"Add{name}")
        table = (DOCS / "interfaces.md").read_text()
        self.assertEqual([name for name in names if f"`{name}`" not in table], [])
