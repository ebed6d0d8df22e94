"""Writes all the mutants of a Rust file into it, each behind a switch that is read at run time."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import tree_sitter_rust
from tree_sitter import Language, Node, Parser

PARSER = Parser(Language(tree_sitter_rust.language()))
COMPILE_TIME = {"const_item", "static_item", "const_block", "array_type", "type_arguments", "enum_variant"}


@dataclass(frozen=True)
class Mutant:
    """One entry of `cargo mutants --list --json`: `replacement` stands in for the bytes from `start` to `end`."""

    number: int
    name: str
    file: str
    genre: str
    start: int
    end: int
    replacement: bytes

    @classmethod
    def listed(cls, number: int, entry: dict[str, Any], source: bytes) -> "Mutant":
        """Turns the entry's lines and columns, which count characters from 1, into offsets."""
        lines = source.decode().splitlines(keepends=True)
        start, end = (
            len(("".join(lines[: at["line"] - 1]) + lines[at["line"] - 1][: at["column"] - 1]).encode())
            for at in (entry["span"]["start"], entry["span"]["end"])
        )
        return cls(number, entry["name"], entry["file"], entry["genre"], start, end, entry["replacement"].encode())


def lineage(node: Node | None) -> Iterator[Node]:
    """A node, and each that holds it."""
    while node:
        yield node
        node = node.parent


def site_of(mutant: Mutant, root: Node) -> Node | None:
    """The part of the code that the switch chooses a form of, or None if the compiler has to evaluate it."""
    nodes = list(lineage(root.descendant_for_byte_range(mutant.start, mutant.end)))
    if any(node.type == "function_item" and b"const fn" in (node.text or b"").partition(b"{")[0] for node in nodes):
        return None
    if mutant.genre == "FnValue":
        function = next(node for node in nodes if node.type == "function_item" and node.start_byte < mutant.start)
        return function.child_by_field_name("body")
    if any(node.type in COMPILE_TIME for node in nodes):
        return None
    if mutant.genre == "MatchArm":
        return next(node for node in nodes if node.type == "match_arm").child_by_field_name("pattern")
    if mutant.genre == "StructField":
        return next(node for node in nodes if node.type == "struct_expression")
    # Another operator may bind otherwise, so the site is the whole chain of operators.
    site = next(node for node in nodes if node.is_named)
    while site.parent and site.parent.type == "binary_expression":
        site = site.parent
    return site


class Rewritten:
    """A file with its switches in."""

    def __init__(self, source: bytes, mutants: list[Mutant]) -> None:
        self.text = bytearray()
        self.spans: dict[Mutant, range] = {}
        """Where each mutant's own code is in the text."""
        self.sites: dict[Mutant, int] = {}
        """The number that each mutant's site reports when it is reached."""
        self._source = source
        self._mutants_at: defaultdict[int, list[Mutant]] = defaultdict(list)
        root = PARSER.parse(source).root_node
        for mutant in mutants:
            if site := site_of(mutant, root):
                self._mutants_at[site.id].append(mutant)
        self._copy(root)

    def _copy(self, node: Node) -> None:
        at = node.start_byte
        for child in node.children:
            self.text += self._source[at : child.start_byte]
            (self._switch if child.id in self._mutants_at else self._copy)(child)
            at = child.end_byte
        self.text += self._source[at : node.end_byte]

    def _switch(self, site: Node) -> None:
        mutants = self._mutants_at[site.id]
        self.sites.update(dict.fromkeys(mutants, mutants[0].number))
        active = b"crate::switch::active(%d)" % mutants[0].number
        if mutants[0].genre == "MatchArm":
            self._copy(site)
            self._add(mutants[0], b" if %b != %d" % (active, mutants[0].number))
        elif mutants[0].genre == "FnValue":
            self._switch_body(site, mutants, active)
        else:
            self._switch_expression(site, mutants, active)

    def _switch_body(self, body: Node, mutants: list[Mutant], active: bytes) -> None:
        returned = body.parent and body.parent.child_by_field_name("return_type")
        items = returned and (returned.text or b"").startswith(b"impl Iterator")
        form = b"crate::switch::Items::Mutant(Vec::from_iter(%b).into_iter())" if items else b"%b"
        self.text += b"{ match %b { " % active
        for mutant in mutants:
            self._add(mutant, b"%d => return %b, " % (mutant.number, form % mutant.replacement))
        self.text += b"_ => {} } " + (b"crate::switch::Items::Own(" if items else b"")
        self._copy(body)
        self.text += b") }" if items else b" }"

    def _switch_expression(self, site: Node, mutants: list[Mutant], active: bytes) -> None:
        # The code as written comes first, so that a mutant of another type is the one that the compiler blames.
        numbers = b" | ".join(b"%d" % mutant.number for mutant in mutants)
        self.text += b"(match %b { __active if !matches!(__active, %b) => " % (active, numbers)
        self._copy(site)
        for mutant in mutants:
            before, after = self._source[site.start_byte : mutant.start], self._source[mutant.end : site.end_byte]
            pattern = b"_" if mutant is mutants[-1] else b"%d" % mutant.number
            self._add(mutant, b", %b => %b %b %b" % (pattern, before, mutant.replacement, after))
        self.text += b" })"

    def _add(self, mutant: Mutant, code: bytes) -> None:
        self.spans[mutant] = range(len(self.text), len(self.text) + len(code))
        self.text += code
