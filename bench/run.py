#!/usr/bin/env python3
"""Measures bpelnet against its peers in one run, and prints each ratio beside its target."""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from designs import SHAPES, write_designs
from diagrams import blocks, parallel
from measure import Command, Cost, fastest, run_once
from services import largest_services, write_services

PROGRAMS = ("bpelnet", "generate", "xmllint", "bpel2owfn", "lola", "spin", "cc", "wendy", "wendy_lola")
PROCESS_FAMILIES = ("pipeline", "wide", "mesh", "saga")


class Unavailable(Exception):
    """A program or input that a benchmark needs was not given."""


@dataclass
class Bench:
    options: argparse.Namespace
    folder: Path
    misses: int = 0

    def program(self, name: str) -> Path:
        found = shutil.which(getattr(self.options, name))
        if found is None:
            raise Unavailable(f"{name} is not on the PATH; give --{name.replace('_', '-')}")
        return Path(found).absolute()

    def corpus(self, part: str) -> Path:
        if self.options.corpus is None:
            raise Unavailable("give --corpus")
        return Path(self.options.corpus).absolute() / part

    def generated(self, family: str, size: int) -> Path:
        path = self.folder / f"{family}{size}.{'bpel' if family in PROCESS_FAMILIES else 'lola'}"
        if not path.exists():
            command: Command = [self.program("generate"), family, str(size)]
            with path.open("wb") as file:
                subprocess.run(command, stdout=file, check=True)
        return path

    def scaled(self, size: int) -> int:
        return size // 10 if self.options.smoke else size

    def cost(self, name: str, *arguments: str | Path) -> Cost:
        return fastest([self.program(name), *arguments], self.folder, self.options.limit)

    def ours(self, *arguments: str | Path, statuses: tuple[int, ...] = (0,)) -> Cost:
        cost = self.cost("bpelnet", *arguments)
        if cost.status not in statuses:
            self.fail(f"bpelnet {' '.join(map(str, arguments))} ended with status {cost.status}")
        return cost

    def fail(self, reason: str) -> None:
        self.misses += 1
        print(f"WRONG {reason}", flush=True)

    def ratio(self, what: str, a: float, b: float, unit: str, bound: str, target: float) -> None:
        met = a / b >= target if bound == ">=" else a / b <= target
        self.misses += not met
        print(
            f"{'ok' if met else 'MISS':5} {what:58} {a / b:8.1f}  {bound} {target:<4g}"
            f" ({a:.4g} {unit} / {b:.4g} {unit})",
            flush=True,
        )

    def faster(self, what: str, peer: Cost, ours: Cost, target: float) -> None:
        remark = {None: ", peer stopped", 0: ""}.get(peer.status, ", peer failed")
        self.ratio(what + remark, peer.seconds, ours.seconds, "s", ">=", target)

    def within(self, what: str, ours: Cost, baseline: Cost, target: float) -> None:
        self.ratio(what, ours.seconds, baseline.seconds, "s", "<=", target)


def compile_to_lola(bench: Bench, process: Path) -> Cost:
    return bench.ours("compile", process, "--to", "lola")


def compile_peer(bench: Bench) -> None:
    for family in PROCESS_FAMILIES:
        process = bench.generated(family, bench.scaled(1000))
        peer = bench.cost("bpel2owfn", "-i", process, "-m", "petrinet", "-f", "lola")
        ours = compile_to_lola(bench, process)
        bench.faster(f"BPEL2oWFN / compile, {process.stem}", peer, ours, 100)


def compile_growth(bench: Bench) -> None:
    for family in PROCESS_FAMILIES:
        small, large = (bench.generated(family, bench.scaled(size)) for size in (10_000, 100_000))
        base, grown = compile_to_lola(bench, small), compile_to_lola(bench, large)
        parse = bench.cost("xmllint", "--noout", small)
        bench.within(f"compile / xmllint, {small.stem}", base, parse, 15)
        sizes = f"{large.stem} / {small.stem}"
        bench.within(f"compile time, {sizes}", grown, base, 15)
        bench.ratio(f"compile memory, {sizes}", grown.megabytes, base.megabytes, "MB", "<=", 15)


def lola_queries(bench: Bench, net: Path) -> list[Path]:
    """Safeness and completion, for a copy of the net whose names LoLA's formulas can hold."""
    command: Command = [bench.program("bpelnet"), "compile", net, "-o", "net.lola"]
    extras = ["--properties", "formulas", "--map", "map.json"]
    subprocess.run([*command, *extras], cwd=bench.folder, check=True)
    places = json.loads((bench.folder / "map.json").read_text())["places"]
    safeness = bench.folder / "safeness.formula"
    safeness.write_text(f"AG ({' AND '.join(f'{place} <= 1' for place in places)})\n")
    return [safeness, bench.folder / "formulas/completion.formula"]


def check_library(bench: Bench) -> None:
    """LoLA is not asked about completion on an unsafe net. It is stopped after 10 s."""
    lola = bench.program("lola")
    nets = sorted(bench.corpus("ibm").glob("*.lola"))[:: 50 if bench.options.smoke else 1]
    queries: list[Cost] = []
    for net in nets:
        for formula in lola_queries(bench, net):
            queries.append(run_once([lola, "--nolog", "net.lola", f"--formula={formula}"], bench.folder, 10))
            if "result: no" in queries[-1].output:
                break
    if any(query.status is not None and "result:" not in query.output for query in queries):
        bench.fail("LoLA ended a query without a result")
    ours = bench.ours("check", *nets, statuses=(0, 1))
    answered = [query.seconds for query in queries if query.status is not None]
    total = sum(query.seconds for query in queries)
    bench.ratio(f"LoLA / check, {len(nets)} IBM nets", total, ours.seconds, "s", ">=", 100)
    print(f"      without its {len(queries) - len(answered)} stopped queries, LoLA takes "
          f"{sum(answered):.3g} s: {sum(answered) / ours.seconds:.1f} times as long")


def number_before(cost: Cost, words: str) -> int | None:
    found = re.findall(rf"(\d+) {words}", cost.output)
    return int(found[-1]) if found else None


def spin_verifier(bench: Bench, net: Path, states: int) -> Cost:
    """The compiled verifier alone, with a hash table that fits and a stack just deep enough."""
    steps: list[Command] = [
        [bench.program("bpelnet"), "compile", net, "-o", "net.pml"],
        [bench.program("spin"), "-a", "net.pml"],
        [bench.program("cc"), "-O2", "-w", "-DSAFETY", "-DNOREDUCE", "-o", "pan", "pan.c"],
    ]
    for step in steps:
        subprocess.run(step, cwd=bench.folder, check=True, capture_output=True)
    pan: Command = [bench.folder / "pan", "-n", "-E", "-c0", f"-w{states.bit_length()}"]
    trial = run_once([*pan, f"-m{states + 10}"], bench.folder, bench.options.limit)
    depths = re.findall(r"depth reached (\d+)", trial.output)
    depth = int(depths[-1]) if depths else states
    return fastest([*pan, f"-m{depth + 10}"], bench.folder, bench.options.limit)


def count_states(bench: Bench) -> None:
    sizes = {"lanes": 5, "long": 10} if bench.options.smoke else {"lanes": 10, "long": 40}
    nets = [bench.generated(family, size) for family, size in sizes.items()]
    if bench.options.corpus is not None and not bench.options.smoke:
        nets.append(bench.corpus("pnml/mcc/Kanban-PT-00005.pnml"))
    for net in nets:
        ours = bench.ours("states", net)
        states = number_before(ours, "states") or 0
        spin = spin_verifier(bench, net, states)
        bench.ours("compile", net, "-o", "net.lola")
        as_lola: str | Path = net if net.suffix == ".lola" else "net.lola"
        lola = bench.cost("lola", "--nolog", as_lola, "--check=full", "--stubborn=off")
        spin_agrees = number_before(spin, "states, stored") in (states, states + 1)
        lola_agrees = lola.status is None or number_before(lola, "markings,") == states
        if not (spin_agrees and lola_agrees):
            bench.fail(f"the peers do not count {states} states in {net.stem}")
        bench.faster(f"Spin / states, {net.stem}", spin, ours, 5)
        leaner = min(spin.megabytes, lola.megabytes)
        bench.ratio(f"leaner peer's memory / ours, {net.stem}", leaner, ours.megabytes, "MB", ">=", 3)


def check_growth(bench: Bench, family: str, size: int, *options: str) -> tuple[Path, Cost]:
    small, large = (bench.generated(family, bench.scaled(n)) for n in (size // 10, size))
    verdict = "unsound" if family == "flawed" else "sound"
    base, grown = (bench.ours("check", *options, f, statuses=(0, 1)) for f in (small, large))
    if any(f": {verdict}" not in cost.output.rstrip().rpartition("\n")[2] for cost in (base, grown)):
        bench.fail(f"{family} is not found {verdict}")
    bench.within(" ".join(["check", *options[1:], large.stem, "/", small.stem]), grown, base, 15)
    return large, grown


def check_nets(bench: Bench) -> None:
    for family in ("workflow", "flawed"):
        check_growth(bench, family, 100_000)


def check_processes(bench: Bench) -> None:
    for family in PROCESS_FAMILIES:
        for semantics in ("qut", "hub"):
            process, ours = check_growth(bench, family, 10_000, "--semantics", semantics)
            parse = bench.cost("xmllint", "--noout", process)
            bench.within(f"check {semantics} / xmllint, {process.stem}", ours, parse, 40)


def check_corpus(bench: Bench) -> None:
    folder = bench.corpus("bpel")
    files = sorted(f for f in folder.rglob("*") if f.suffix in (".bpel", ".wsdl", ".xsd"))
    parse = bench.cost("xmllint", "--noout", "--nonet", *files)
    ours = bench.ours("check", folder, statuses=(0, 1, 2))
    bench.within(f"check / xmllint, {len(files)} corpus files", ours, parse, 5)


def contains_designs(bench: Bench) -> None:
    """Another process writes the files, since a child's peak memory starts from this one's."""
    with ProcessPoolExecutor(1) as writer:
        for shape in SHAPES:
            for size in (10_000, 100_000):
                files = writer.submit(write_designs, bench.folder, shape, bench.scaled(size))
                high, *lows = files.result()
                for status, low in enumerate(lows):
                    ours = bench.ours("contains", high, low, statuses=(status,))
                    what = f"{shape.__name__}{bench.scaled(size)} {low.stem}"
                    parse = bench.cost("xmllint", "--noout", high, low)
                    bench.within(f"contains / xmllint, {what}", ours, parse, 10)
                    if size == 100_000:
                        bench.ratio(f"contains memory, {what}", ours.megabytes, 1000, "MB", "<=", 1)


def check_diagrams(bench: Bench) -> None:
    size = bench.scaled(4000)
    models = {f"{size} BPMN elements": blocks(size), "20 parallel branches": parallel(20)}
    for name, diagram in models.items():
        for drawn in (True, False):
            path = diagram.write(bench.folder / "model.bpmn", drawn)
            what = f"check / xmllint, {name}{'' if drawn else ', no diagram'}"
            bench.within(what, bench.ours("check", path), bench.cost("xmllint", "--noout", path), 3)


def partner_peer(bench: Bench) -> None:
    """Both write the whole operating guideline. Wendy calls a LoLA of its own."""
    lola = f"--lola={bench.program('wendy_lola')}"
    nets = [] if bench.options.smoke else largest_services(bench.corpus("open"))
    for net in nets + write_services(bench.folder, bench.options.smoke):
        peer = bench.cost("wendy", lola, net, "--og=/dev/null")
        ours = bench.ours("partner", net, "--guideline", "/dev/null")
        if peer.status == 0 and "controllable: YES" not in peer.output:
            bench.fail(f"Wendy finds no partner for {net.stem}")
        bench.faster(f"Wendy / partner, {net.stem}", peer, ours, 2)
        bench.ratio(f"Wendy's memory / ours, {net.stem}", peer.megabytes, ours.megabytes, "MB", ">=", 1)


BENCHMARKS: dict[str, Callable[[Bench], None]] = {
    "compile-peer": compile_peer,
    "compile-growth": compile_growth,
    "library": check_library,
    "states": count_states,
    "nets": check_nets,
    "processes": check_processes,
    "corpus": check_corpus,
    "bpmn": check_diagrams,
    "contains": contains_designs,
    "partner": partner_peer,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=BENCHMARKS, help="run just this one")
    for name in PROGRAMS:
        parser.add_argument(f"--{name.replace('_', '-')}", default=name, metavar="PROGRAM")
    parser.add_argument("--corpus", metavar="DIR", help="the folder with ibm/, pnml/, bpel/, open/")
    parser.add_argument("--limit", type=float, default=60, help="seconds for one run (60)")
    parser.add_argument("--smoke", action="store_true", help="small inputs, meaningless ratios")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        for name in options.only or BENCHMARKS:
            try:
                BENCHMARKS[name](bench)
            except Unavailable as reason:
                print(f"skip  {name}: {reason}")
    return int(bench.misses > 0)


if __name__ == "__main__":
    sys.exit(main())
