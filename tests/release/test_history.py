"""Without the release, the guards fail and say what to do."""

import tempfile
import unittest
from pathlib import Path

import release


class History(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def git(self, *arguments):
        settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"]
        options = [word for setting in settings for word in ("-c", setting)]
        return release.run("git", *options, *arguments, cwd=self.folder).strip()

    def test_the_named_commit_is_in_the_history(self):
        release.require(release.commit())

    def test_a_shallow_clone_is_told_to_fetch(self):
        self.git("init", "full")
        for message in ("released", "later"):
            self.git("-C", "full", "commit", "--allow-empty", "--message", message)
        released = self.git("-C", "full", "rev-parse", "--short", "HEAD~")
        self.git("clone", "--depth=1", (self.folder / "full").as_uri(), "shallow")
        with self.assertRaisesRegex(release.Failure, f"{released}.*git fetch --unshallow"):
            release.require(released, self.folder / "shallow")
        self.git("-C", "shallow", "fetch", "--unshallow")
        release.require(released, self.folder / "shallow")

    def test_a_source_archive_is_told_to_clone(self):
        with self.assertRaisesRegex(release.Failure, "git clone"):
            release.extract(release.commit(), self.folder, root=self.folder)

    def test_the_docs_must_name_a_release(self):
        (self.folder / "docs").mkdir()
        (self.folder / "docs" / "robustness.md").write_text("# Promises\n")
        with self.assertRaisesRegex(release.Failure, "must say"):
            release.commit(self.folder)
