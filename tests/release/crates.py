"""Compiles and documents crates of any source tree, on the dependencies of this build.

It calls rustc itself. Cargo would compile melior anew, for minutes, whenever two workspaces
differ in one feature of one dependency.
"""

import json
import os
import shutil
import tempfile
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import api
import release

# As in rust/CMakeLists.txt, so that Cargo finds nothing to do.
ENVIRONMENT = {
    "CARGO_TARGET_DIR": str(api.BUILD / "cargo"),
    "LD_LIBRARY_PATH": f"{release.LIBRARIES}:{release.LLVM_LIBRARIES}",
    "LIBCLANG_PATH": str(release.LLVM_LIBRARIES),
    "MLIR_GRAFT_LIB_DIR": str(release.LIBRARIES),
    "MLIR_SYS_220_PREFIX": str(api.LLVM_BIN.parent),
    "MLIR_SYS_LINK_SHARED": "1",
    "TABLEGEN_220_PREFIX": str(api.LLVM_BIN.parent),
}


def tool(name: str) -> str | Path:
    return shutil.which(name) or Path(
        os.environ.get("CARGO_HOME", Path.home() / ".cargo"), "bin", name
    )


def manifest(folder: Path) -> dict[str, Any]:
    return tomllib.loads((folder / "Cargo.toml").read_text(encoding="utf-8"))


class Compiler:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # What the build script of mlir-graft writes when no stock dialect is chosen.
        (folder / "dialects.rs").touch()
        self.libraries: dict[str, Path] = {}
        self.search = [f"-Ldependency={api.BUILD}/cargo/debug/deps"]
        messages = release.run(
            *(tool("cargo"), "build", "--locked", "--workspace", "--exclude=generate-bindings"),
            *("--bin=example-rust", "--message-format=json-render-diagnostics"),
            cwd=api.ROOT,
            environment=ENVIRONMENT,
        )
        for message in map(json.loads, messages.splitlines()):
            self.search += [f"-L{path}" for path in message.get("linked_paths", [])]
            if {"lib", "proc-macro"} & set(message.get("target", {}).get("kind", [])):
                self.libraries[message["target"]["name"]] = Path(message["filenames"][0])

    def _run(
        self,
        program: str,
        tree: Path,
        package: str,
        libraries: Mapping[str, Path],
        *options: str | Path,
    ) -> Path:
        """Runs rustc or rustdoc in a package's folder, and returns the folder of its output."""
        shared = manifest(tree)["workspace"]["package"]
        known = {**self.libraries, **libraries}
        needed = {name.replace("-", "_") for name in manifest(tree / package)["dependencies"]}
        if missing := needed - set(known):
            raise release.Failure(f"{package} needs {sorted(missing)}, which this build lacks")
        output = Path(tempfile.mkdtemp(dir=self.folder))
        release.run(
            *(tool(program), f"--edition={shared['edition']}", "--cap-lints=allow", *self.search),
            *(f"-Ldependency={library.parent}" for library in libraries.values()),
            *(f"--extern={name}={known[name]}" for name in sorted(needed | set(libraries))),
            *("--out-dir", output, *options),
            cwd=tree / package,
            environment={
                **ENVIRONMENT,
                "CARGO_MANIFEST_DIR": str(tree / package),
                "CARGO_PKG_VERSION": shared["version"],
                "CARGO_TARGET_TMPDIR": str(output),
                "OUT_DIR": str(self.folder),
                # rustdoc's JSON is not stable yet.
                "RUSTC_BOOTSTRAP": "1" if program == "rustdoc" else "0",
            },
        )
        return output

    def compile(
        self, tree: Path, package: str, source: str, name: str, *options: str, **libraries: Path
    ) -> Path:
        """Returns the one file that rustc makes. `libraries` go before those of this build."""
        output = self._run(
            "rustc", tree, package, libraries, source, f"--crate-name={name}", *options
        )
        (made,) = output.iterdir()
        return made

    def check_library(self, tree: Path, package: str, name: str, **libraries: Path) -> Path:
        options = ("--crate-type=lib", "--emit=metadata")
        return self.compile(tree, package, "src/lib.rs", name, *options, **libraries)

    def document_library(
        self, tree: Path, package: str, name: str, **libraries: Path
    ) -> dict[str, Any]:
        options = ("-Zunstable-options", "--output-format=json", "--document-hidden-items")
        output = self._run(
            "rustdoc", tree, package, libraries, "src/lib.rs", f"--crate-name={name}", *options
        )
        documentation: dict[str, Any] = json.loads((output / f"{name}.json").read_bytes())
        return documentation

    def document(self, tree: Path) -> list[dict[str, Any]]:
        """rustdoc's JSON for each of the tree's published crates."""
        raw = self.check_library(tree, "rust/mlir-graft-sys", "mlir_graft_sys")
        return [
            self.document_library(tree, "rust/mlir-graft-sys", "mlir_graft_sys"),
            self.document_library(tree, "rust/mlir-graft", "mlir_graft", mlir_graft_sys=raw),
        ]
