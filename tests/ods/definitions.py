"""One random definition, and those before it that it may use."""

from dataclasses import dataclass, field
from random import Random

from sorts import BUILTIN_SORTS, BUILTIN_TYPE_SORTS, Sampler, Sort, TypeSort

KEYWORDS = ("to", "with", "at", "of", "x", "index", "unit", "array", "loc", "attributes")
PUNCTUATION = (",", ",", ",", ",", ":", ":", "=", "->", "+", "*", "?", "-")
BRACKETS = (("(", ")"), ("[", "]"), ("<", ">"), ("{", "}"))


@dataclass
class Definition:
    name: str
    ods: str
    # The body of a C function that adds it to `dialect`.
    c: str
    # Gives a program that has one instance.
    program: Sampler
    # For a type or an attribute: the C++ expression that makes it from `entries`.
    builder: str = ""
    is_type: bool = False
    sorts: list[Sort] = field(default_factory=list)
    type_sorts: list[TypeSort] = field(default_factory=list)


@dataclass
class Scope:
    """`is_wild` also allows what ODS does not, and has more odd formats."""

    is_wild: bool
    sorts: list[Sort] = field(default_factory=list)
    type_sorts: list[TypeSort] = field(default_factory=list)

    def pick(self, random: Random, place: str) -> Sort:
        own = [sort for sort in self.sorts[-12:] if getattr(sort, place)]
        if own and random.random() < 0.35:
            return random.choice(own)
        return random.choice(
            [sort for sort in BUILTIN_SORTS if getattr(sort, place) or self.is_wild]
        )

    def pick_type(self, random: Random) -> TypeSort:
        is_own = self.type_sorts and random.random() < 0.25
        return random.choice(self.type_sorts[-8:] if is_own else BUILTIN_TYPE_SORTS)

    def space(self, random: Random) -> str:
        odds = 0.2 if self.is_wild else 0.06
        return random.choice(("``", "``", "` `", "`\\n`")) if random.random() < odds else ""

    def literal(self, random: Random) -> str:
        keywords = KEYWORDS if self.is_wild else KEYWORDS[:5]
        text = random.choice(keywords if random.random() < 0.4 else PUNCTUATION)
        return f"{self.space(random)} `{text}` {self.space(random)}"

    def frame(self, random: Random, body: str) -> str:
        """Puts a literal before `body`, or brackets around it."""
        if random.random() < 0.6:
            literal = self.literal(random)
            # What a directive starts with is not known, so it needs its space.
            return f"{literal.replace('``', '') if body.startswith('custom') else literal} {body}"
        opener, closer = random.choice(BRACKETS)
        return f"`{opener}` {body} `{closer}`"

    def group(
        self,
        random: Random,
        anchor: str,
        rest: str = "",
        may_lead: bool = True,
        may_invert: bool = True,
    ) -> str:
        body = f"{anchor}^ {rest}"
        if not may_lead or random.random() < 0.8:
            body = self.frame(random, body)
        if random.random() < 0.15:
            is_inverted = (may_invert or self.is_wild) and random.random() < 0.5
            return f"(`absent`):({body})?" if is_inverted else f"({body}):(`absent`)?"
        return f"({body})?"


def string(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("?", "\\?")
    return f'GRAFT_STR("{escaped}")'


def holding(sample: Sampler) -> Sampler:
    """A program that has a type or an attribute in it."""
    return lambda random: f"module attributes {{o.held = {sample(random)}}} {{}}"
