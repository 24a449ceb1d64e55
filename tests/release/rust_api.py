"""Compares two Rust APIs, as one rustdoc describes both in JSON.

Each public path must stay, with the same signature, as must each trait implementation, `Send`
and `Sync` among them. Items may move, and a type may be renamed if an alias keeps its old name.
It errs on the side of caution: a signature that only became more general counts as changed.
The exception is a struct that gains type parameters with defaults, which is compared at those.
Of a macro it sees only the name.
"""

import json
import re
from collections import defaultdict
from collections.abc import Container, Iterator
from typing import Any

import rust_defaults

Json = dict[str, Any]

# No program can name these on stable Rust.
UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}
# Bodies and members, which are either compared by themselves or no part of a signature.
NOT_SIGNATURE = {"has_body", "implementations", "impls", "items", "provided_trait_methods"}
NOT_SIGNATURE |= {"variants", "has_stripped_variants", "discriminant"}


def only(tagged: Json) -> tuple[str, Any]:
    (pair,) = tagged.items()
    return pair


def without_lifetime_names(generics: Json, signature: Any) -> Any:
    """An inherent item's signature, alike for `impl<'a> T<'a>`, `impl<'b> T<'b>` and `impl T<'_>`."""
    free: Json = {"lifetime": {"outlives": []}}
    bounded = [each for each in generics["params"] if each["kind"] != free]
    text = json.dumps([{**generics, "params": bounded}, signature])
    for number, name in enumerate(dict.fromkeys(re.findall(r"\"'(?!_\"|static\")\w+\"", text))):
        text = text.replace(name, '"\'_"' if text.count(name) == 1 else f'"\'{number}"')
    return json.loads(text)


class Crate:
    """`facts` maps each thing that a program can rely on to its signature."""

    def __init__(self, documentation: Json, familiar: Container[str] = ()) -> None:
        """Of several paths to one item, signatures use one of the `familiar` ones."""
        self.index: Json = documentation["index"]
        self.foreign: Json = documentation["paths"]
        root = self.index[str(documentation["root"])]
        self.paths = dict(self._exports(root, root["name"]))
        self.names: dict[int, str] = {}
        for path in sorted(self.paths, key=lambda path: (path not in familiar, path)):
            self.names.setdefault(self.paths[path]["id"], path)
        self.facts: dict[str, set[str]] = defaultdict(set)
        for path, item in self.paths.items():
            for subject, signature in self._describe(path.split()[0], item):
                self.facts[subject].add(json.dumps(self._plain(signature), sort_keys=True))

    def _items(self, ids: list[int | None]) -> list[Json]:
        return [self.index[str(each)] for each in ids if str(each) in self.index]

    def _unalias(self, item: Json) -> Json:
        target = item["inner"].get("type_alias", {}).get("type", {}).get("resolved_path")
        found = self._items([target["id"]]) if target else []
        # Only a renaming passes on just the parameters that it has.
        if found and self._parameters(item) == self._parameters(found[0]):
            return self._unalias(found[0])
        return item

    def _parameters(self, item: Json) -> list[str]:
        return [each["name"] for each in only(item["inner"])[1]["generics"]["params"]]

    def parameter_counts(self) -> dict[str, int]:
        structs = {path: item for path, item in self.paths.items() if "struct" in item["inner"]}
        return {path: len(self._parameters(item)) for path, item in structs.items()}

    def _exports(self, module: Json, prefix: str) -> Iterator[tuple[str, Json]]:
        for member in self._items(module["inner"]["module"]["items"]):
            if member["visibility"] != "public":
                continue
            item, name = member, member["name"]
            if use := member["inner"].get("use"):
                item, name = (self._items([use["id"]]) or [member])[0], use["name"]
                if use["is_glob"] and "module" in item["inner"]:
                    yield from self._exports(item, prefix)
                    continue
            kind = only(item["inner"])[0]
            if kind == "module":
                yield from self._exports(item, f"{prefix}::{name}")
            # Functions and macros may share their names with modules and types.
            suffix = f" {kind}" if kind in ("function", "macro", "proc_macro") else ""
            yield f"{prefix}::{name}{suffix}", self._unalias(item)

    def _is_private(self, reference: Json) -> bool:
        """Whether it is to an item of this crate that no public path leads to."""
        is_foreign = self.foreign.get(str(reference["id"]), {}).get("crate_id", 0) != 0
        return not is_foreign and reference["id"] not in self.names

    def _name(self, reference: Json) -> str:
        local = self._items([reference["id"]])
        identity = self._unalias(local[0])["id"] if local else reference["id"]
        if identity in self.names:
            return self.names[identity]
        # Private modules on the way may change.
        path = self.foreign.get(str(identity), {}).get("path") or reference["path"].split("::")
        return str(path[-1] if local else f"{path[0]}::{path[-1]}")

    def _plain(self, value: Any) -> Any:
        """`value` without ids and parameter names, which differ between equal APIs."""
        if isinstance(value, list):
            return [self._plain(each) for each in value]
        if not isinstance(value, dict):
            return value
        for named in self._items([value.get("resolved_path", {}).get("id")]):
            alias = self._unalias(named)["inner"].get("type_alias")
            if alias and not alias["generics"]["params"]:
                return self._plain(alias["type"])
        if "id" in value and "path" in value:
            return [self._name(value), self._plain(value["args"])]
        if "params" in value:
            # An `impl Trait` is compared where it stands.
            written = [each for each in value["params"] if not each["name"].startswith("impl ")]
            value = {**value, "params": written}
        if "is_c_variadic" in value:
            value = {**value, "inputs": [[name == "self", kind] for name, kind in value["inputs"]]}
        return {key: self._plain(each) for key, each in value.items() if key not in NOT_SIGNATURE}

    def _describe(self, path: str, item: Json) -> Iterator[tuple[str, Any]]:
        kind, inner = only(item["inner"])
        if kind == "use":
            yield path, inner["source"]
        elif kind in ("module", "macro", "proc_macro"):
            yield path, kind
        elif kind in ("struct", "variant"):
            yield path, inner.get("generics")
            yield from self._fields(path, item, inner["kind"])
        else:
            yield path, item["inner"]
        if kind == "enum":
            variants = self._items(inner["variants"])
            for variant in variants:
                yield from self._describe(f"{path}::{variant['name']}", variant)
            if "non_exhaustive" not in str(item["attrs"]):
                yield f"the set of variants of {path}", sorted(each["name"] for each in variants)
        if kind == "trait":
            yield from self._trait(path, inner)
        if kind in ("struct", "enum", "trait"):
            for block in self._items(inner.get("impls", inner.get("implementations"))):
                yield from self._implementation(path, block["inner"]["impl"])

    def _fields(self, path: str, item: Json, shape: str | Json) -> Iterator[tuple[str, Any]]:
        form, content = (shape, []) if isinstance(shape, str) else only(shape)
        ids = content["fields"] if isinstance(content, dict) else content
        fields = self._items(ids)
        for field in fields:
            yield f"{path}.{field['name']}", field["inner"]
        names = [field["name"] for field in fields]
        has_private = content["has_stripped_fields"] if isinstance(content, dict) else None in ids
        # The C API's sized structs grow at the end, and are filled from `Default`.
        if not (has_private or "non_exhaustive" in str(item["attrs"]) or "structSize" in names):
            yield f"the set of fields of {path}", [form, sorted(names)]

    def _trait(self, path: str, trait: Json) -> Iterator[tuple[str, Any]]:
        required = []
        for member in self._items(trait["items"]):
            yield f"{path}::{member['name']}", member["inner"]
            kind, inner = only(member["inner"])
            default = {"function": "has_body", "assoc_const": "value", "assoc_type": "type"}[kind]
            if not inner[default]:
                required.append(member["name"])
        bounds = [each["trait_bound"]["trait"] for each in trait["bounds"] if "trait_bound" in each]
        if not any(map(self._is_private, bounds)):
            yield f"what an implementation of {path} must have", sorted(required)

    def _implementation(self, path: str, block: Json) -> Iterator[tuple[str, Any]]:
        if block["blanket_impl"] or block["is_negative"]:
            return
        members = self._items(block["items"])
        if not block["trait"]:
            for member in members:
                if member["visibility"] == "public":
                    signature = [block["for"], member["inner"]]
                    subject = f"{path}::{member['name']}"
                    yield subject, without_lifetime_names(block["generics"], signature)
            return
        trait = self._name(block["trait"])
        if not self._is_private(block["trait"]) and trait.split("::")[-1] not in UNSTABLE_TRAITS:
            types = {
                each["name"]: each["inner"] for each in members if "assoc_type" in each["inner"]
            }
            yield f"an implementation of {trait} on {path}", [block, types]


def breaks(old: list[Json], new: list[Json]) -> list[str]:
    """What the `new` crates have taken from the `old` ones."""
    found = []
    for old_crate, new_crate in zip(old, new, strict=True):
        before = Crate(old_crate)
        today, had = Crate(new_crate), before.parameter_counts()
        grown = {
            today.paths[path]["id"]: had[path]
            for path, count in today.parameter_counts().items()
            if count > had.get(path, count)
        }
        seen = rust_defaults.Defaults(new_crate, grown).documentation if grown else new_crate
        after = Crate(seen, familiar=set(before.names.values()))
        for subject, signatures in sorted(before.facts.items()):
            if subject not in after.facts:
                found.append(f"gone: {subject}")
            elif not signatures <= after.facts[subject]:
                found.append(f"changed: {subject}")
    return found
