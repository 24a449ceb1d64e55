"""Reads rustdoc's JSON as a program does that knows nothing of some type parameters.

A struct may gain parameters that have defaults. An older program then meets each item at those
defaults, so this puts them in, and spells out what that leaves: associated types, and traits that
only stand for an `Fn`. What a program could not infer stays generic, and so counts as changed.
"""

import copy
import json
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]
# A type for each name of a type parameter, and a lifetime for each of a lifetime.
Bindings = dict[str, Any]


def nodes(value: Any) -> Iterator[Json]:
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from nodes(each)


def arguments(path: Json) -> list[Json]:
    found: list[Json] = (path["args"] or {}).get("angle_bracketed", {}).get("args", [])
    return found


def bind(generics: Json, path: Json) -> Bindings:
    """The arguments of `path`, by the names of the parameters that they are for."""
    pairs = zip(generics["params"], arguments(path), strict=True)
    return {each["name"]: given.get("type") or given["lifetime"] for each, given in pairs}


class Defaults:
    def __init__(self, documentation: Json, known: dict[int, int]) -> None:
        """`known` says how many parameters each struct had."""
        self.original: Json = documentation["index"]
        self.known = known
        self.documentation = copy.deepcopy(documentation)
        index = self.documentation["index"]
        for item in index.values():
            if block := item["inner"].get("impl"):
                self._implementation(
                    block, [index[str(each)] for each in block["items"] if str(each) in index]
                )
            elif item["id"] in known and all(self._defaults(item["id"])):
                del item["inner"]["struct"]["generics"]["params"][known[item["id"]] :]

    def _inner(self, identity: int | None, kind: str) -> Json:
        inner: Json = self.original.get(str(identity), {"inner": {}})["inner"].get(kind, {})
        return inner

    def _defaults(self, identity: int) -> list[Json]:
        added = self._inner(identity, "struct")["generics"]["params"][self.known[identity] :]
        defaults = [each["kind"].get("type", {}).get("default") or {} for each in added]
        return [
            self._inner(each.get("resolved_path", {}).get("id"), "type_alias").get("type", each)
            for each in defaults
        ]

    def _blocks(self, trait: Json, subject: Json) -> list[Json]:
        """The implementations of a trait of this crate that may be for `subject`."""
        listed = self._inner(trait["id"], "trait").get("implementations", [])
        blocks = [self._inner(each, "impl") for each in listed]
        return [
            each
            for each in blocks
            if "generic" in each["for"] or self._identity(each["for"]) == self._identity(subject)
        ]

    def _identity(self, kind: Json) -> int | None:
        identity: int | None = kind.get("resolved_path", {}).get("id")
        return identity

    def _meets(self, kind: Json, bounds: list[Json]) -> bool:
        """Whether `kind` is a struct of this crate that has each of the traits."""
        listed = self._inner(self._identity(kind), "struct").get("impls", [])
        blocks = [self._inner(each, "impl") for each in listed]
        traits = {
            each["trait"]["id"] for each in blocks if each["trait"] and not each["is_negative"]
        }
        needed = {each["trait_bound"]["trait"]["id"] for each in bounds if "trait_bound" in each}
        return bool(blocks) and needed <= traits

    def _holds(self, predicate: Json) -> bool:
        bound = predicate.get("bound_predicate")
        return bound is not None and self._meets(bound["type"], bound["bounds"])

    def _infer(self, value: Any, generics: Json) -> Bindings:
        """What the parameters of `generics` are when each struct in `value` has its defaults."""
        bounds = {
            each["name"]: each["kind"].get("type", {}).get("bounds") for each in generics["params"]
        }
        found = {}
        for node in nodes(value):
            if (identity := self._identity(node)) not in self.known:
                continue
            added = arguments(node["resolved_path"])[self.known[identity] :]
            for argument, default in zip(added, self._defaults(identity), strict=False):
                given = argument.get("type", {})
                if (name := given.get("generic")) in bounds and self._meets(default, bounds[name]):
                    found[name] = default
                elif default and self._identity(given) == self._identity(default):
                    pairs = zip(nodes(given), nodes(default), strict=False)
                    found |= {
                        a["lifetime"]: b["lifetime"]
                        for a, b in pairs
                        if a.get("lifetime") in [*bounds]
                    }
        return found

    def _implementation(self, block: Json, members: list[Json]) -> None:
        bindings = self._infer(block["for"], block["generics"])
        functions = [each["inner"]["function"] for each in members if "function" in each["inner"]]
        # Only a receiver tells a caller what a type parameter is.
        is_open = any(isinstance(each, dict) for each in bindings.values())
        unknown = [
            each for each in functions if is_open and "self" not in dict(each["sig"]["inputs"])
        ]
        if block["trait"] and unknown:
            return
        block |= self._put(block, bindings)
        for function in functions:
            own = self._infer(function["sig"]["inputs"], function["generics"])
            function |= self._put(function, bindings | own)
        for function in unknown:
            function["needs_annotation"] = True

    def _put(self, value: Any, bindings: Bindings) -> Any:
        if isinstance(value, list):
            return [self._put(each, bindings) for each in value]
        if not isinstance(value, dict):
            return value
        if value.get("generic") in bindings:
            return bindings[value["generic"]]
        value = {key: self._put(each, bindings) for key, each in value.items()}
        for key in ("lifetime", "outlives"):
            if isinstance(value.get(key), str):
                value[key] = bindings.get(value[key], value[key])
        if "params" in value:
            value["params"] = [each for each in value["params"] if each["name"] not in bindings]
            value["where_predicates"] = [
                each for each in value["where_predicates"] if not self._holds(each)
            ]
        if self._identity(value) in self.known:
            self._drop_defaults(value["resolved_path"])
        if "qualified_path" in value:
            return self._associated_type(value["qualified_path"]) or value
        if "trait_bound" in value:
            self._spell_out(value["trait_bound"])
        return value

    def _drop_defaults(self, path: Json) -> None:
        count = self.known[path["id"]]
        for argument, default in zip(
            arguments(path)[count:], self._defaults(path["id"]), strict=False
        ):
            given = argument.get("type", {})
            if "impl_trait" in given and self._meets(default, given["impl_trait"]):
                continue
            if not default or self._identity(given) != self._identity(default):
                return
            if json.dumps(given["resolved_path"]["args"]).replace("'_", "'static") != json.dumps(
                default["resolved_path"]["args"]
            ):
                return
        del arguments(path)[count:]
        if not arguments(path):
            path["args"] = None

    def _associated_type(self, path: Json) -> Any:
        if not path["trait"] or self._identity(path["self_type"]) is None:
            return None
        for block in self._blocks(path["trait"], path["self_type"]):
            for member in (self.original[str(each)] for each in block["items"]):
                if member["name"] == path["name"]:
                    associated = member["inner"]["assoc_type"]
                    return self._put(associated["type"], bind(associated["generics"], path))
        return None

    def _spell_out(self, bound: Json) -> None:
        """Turns a trait that has nothing, and that every such `Fn` has, into that `Fn`."""
        trait = self._inner(bound["trait"]["id"], "trait")
        if not trait or trait["items"] or len(trait["bounds"]) != 1:
            return
        base = trait["bounds"][0].get("trait_bound", {}).get("trait", {})
        is_blanket = any("generic" in each["for"] for each in self._blocks(bound["trait"], {}))
        if not is_blanket or "parenthesized" not in (base.get("args") or {}):
            return
        bound["trait"] = self._put(base, bind(trait["generics"], bound["trait"]))
        # With one argument, its lifetime is elided.
        if (
            len(bound["trait"]["args"]["parenthesized"]["inputs"])
            == len(bound["generic_params"])
            == 1
        ):
            bound["trait"] = self._put(
                bound["trait"], {bound["generic_params"].pop()["name"]: "'_"}
            )
