"""Builds the engine's unit tests once, with every mutant that compiles."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .rewrite import Mutant, Rewritten

ROOT = Path(__file__).parent.parent
WORK = ROOT / "target" / "mutation"
ENGINE = Path("crates/landbridge")


@dataclass(frozen=True)
class Build:
    """The tests' executable, and what became of each mutant."""

    executable: Path
    sites: dict[Mutant, int]
    unviable: set[Mutant]
    apart: list[Mutant]
    """Those that need a build of their own: in constants, or of another type than the code that they replace."""


def list_mutants(arguments: list[str]) -> list[Mutant]:
    """What cargo-mutants would try, given these arguments."""
    command = ["cargo", "mutants", "--package", "landbridge", "--list", "--json", *arguments]
    entries = json.loads(subprocess.check_output(command, cwd=ROOT))
    return [Mutant.listed(number, entry, (ROOT / entry["file"]).read_bytes()) for number, entry in enumerate(entries)]


def build(mutants: list[Mutant]) -> Build:
    """Compiles again and again, each time without the mutants that the compiler blamed."""
    copy_engine()
    unviable: set[Mutant] = set()
    left_out: set[Mutant] = set()
    while True:
        files = write_switches([mutant for mutant in mutants if mutant not in left_out])
        messages = compile_tests()
        errors = [entry["message"] for entry in messages if entry.get("message", {}).get("level") == "error"]
        if not errors:
            break
        blamed = [(mutant, error["message"]) for error in errors for mutant in blamed_for(error, files)]
        if not blamed:
            raise SystemExit("".join(error["rendered"] for error in errors))
        # A broken `let` chain takes its names with it, and so brings errors on other mutants.
        blamed = [blame for blame in blamed if "`let`" in blame[1]] or blamed
        left_out |= {mutant for mutant, _ in blamed}
        unviable |= {mutant for mutant, why in blamed if "`match` arms have incompatible types" not in why}
    executable = next(Path(entry["executable"]) for entry in messages if entry.get("executable"))
    sites = {mutant: site for file in files.values() for mutant, site in file.sites.items()}
    return Build(executable, sites, unviable, [m for m in mutants if m not in sites and m not in unviable])


def copy_engine() -> None:
    """Makes a workspace of the engine alone, with the switch as one more module."""
    shutil.rmtree(WORK / ENGINE, ignore_errors=True)
    shutil.copytree(ROOT / ENGINE, WORK / ENGINE)
    shutil.copy(ROOT / "Cargo.lock", WORK)
    shutil.copy(ROOT / "mutation" / "switch.rs", WORK / ENGINE / "src")
    manifest = (ROOT / "Cargo.toml").read_text()
    settings = manifest[manifest.index("[workspace.package]") :]
    (WORK / "Cargo.toml").write_text(f'[workspace]\nresolver = "3"\nmembers = ["{ENGINE}"]\n{settings}')
    with (WORK / ENGINE / "src" / "lib.rs").open("a") as lib:
        lib.write("mod switch;\n")


def write_switches(mutants: list[Mutant]) -> dict[str, Rewritten]:
    """Rewrites each source file that has mutants."""
    files = {}
    for path in (ROOT / ENGINE / "src").glob("**/*.rs"):
        name = path.relative_to(ROOT).as_posix()
        if path.name != "lib.rs":
            files[name] = Rewritten(path.read_bytes(), [mutant for mutant in mutants if mutant.file == name])
            (WORK / name).write_bytes(files[name].text)
    return files


def compile_tests() -> list[dict[str, Any]]:
    """The compiler's messages."""
    command = ["cargo", "test", "--lib", "--no-run", "--message-format=json"]
    environment = os.environ | {"RUSTFLAGS": "--cap-lints allow", "CARGO_TARGET_DIR": str(WORK / "target")}
    done = subprocess.run(command, cwd=WORK, env=environment, stdout=subprocess.PIPE, check=False)
    return [json.loads(line) for line in done.stdout.splitlines()]


def blamed_for(error: dict[str, Any], files: dict[str, Rewritten]) -> Iterator[Mutant]:
    """The mutants in whose own code an error lies, or the deleted arm that leaves a `match` incomplete."""
    for span in (span for span in error["spans"] if span["is_primary"]):
        while span["expansion"]:
            span = span["expansion"]["span"]
        if file := files.get(span["file_name"]):
            yield from (mutant for mutant, code in file.spans.items() if span["byte_start"] in code)
            if error["message"].startswith("non-exhaustive patterns"):
                later = [mutant for mutant, code in file.spans.items() if code.start > span["byte_start"]]
                yield from [mutant for mutant in later if mutant.genre == "MatchArm"][:1]
