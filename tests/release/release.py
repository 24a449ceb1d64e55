"""The last release, as docs/robustness.md names it and git's history has it."""

import os
import re
import subprocess
from collections.abc import Mapping
from pathlib import Path

import api

LIBRARIES = api.BUILD / "lib"
LLVM_LIBRARIES = api.LLVM_BIN.parent / "lib"


class Failure(Exception):
    """Something could not be found, built or run. The message is for the user."""


def run(
    *command: str | Path, cwd: Path | None = None, environment: Mapping[str, str] | None = None
) -> str:
    """What a command prints, if it succeeds. `environment` adds to that of this process."""
    try:
        result = subprocess.run(
            command,
            cwd=cwd,
            env={**os.environ, **(environment or {})},
            capture_output=True,
            text=True,
            check=False,
        )
    except FileNotFoundError as error:
        raise Failure(f"{error}. Run scripts/install-packages --tests.") from None
    if result.returncode != 0:
        raise Failure(
            f"{command[0]} ended with {result.returncode}:\n{result.stdout}{result.stderr}"
        )
    return result.stdout


def commit(root: Path = api.ROOT) -> str:
    page = (root / "docs" / "robustness.md").read_text(encoding="utf-8")
    named = re.search(r"The last release is commit `([0-9a-f]+)`\.", " ".join(page.split()))
    if not named:
        raise Failure('docs/robustness.md must say: "The last release is commit `HASH`."')
    return named[1]


def require(revision: str, root: Path = api.ROOT) -> None:
    """Says what to fetch, unless `root` has the revision."""
    try:
        run("git", "-C", root, "cat-file", "-e", f"{revision}^{{tree}}")
    except Failure:
        raise Failure(
            f"{root} lacks commit {revision}, with which the API is compared. "
            "In a shallow clone, run `git fetch --unshallow`. "
            "In place of a source archive, use a `git clone` with its history."
        ) from None


def extract(revision: str, folder: Path, root: Path = api.ROOT) -> Path:
    """Puts the revision's files into a new subfolder of `folder`, and returns that."""
    require(revision, root)
    archive, tree = folder / "release.tar", folder / "release"
    tree.mkdir()
    run("git", "-C", root, "archive", "--output", archive, revision)
    run("tar", "--extract", "--file", archive, "--directory", tree)
    return tree
