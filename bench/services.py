"""Open nets of any size, each with a partner."""

from collections.abc import Callable, Iterator
from pathlib import Path

# What it consumes and produces. "in_" names an input, "out_" an output.
Step = tuple[list[str], list[str]]


def inbox(size: int) -> Iterator[Step]:
    """Takes messages in one order, which a partner may send in any."""
    stops = ["start", *(f"p{i}" for i in range(1, size)), "end"]
    for i in range(size):
        yield [stops[i], f"in_{i}"], [stops[i + 1]]


def desks(size: int) -> Iterator[Step]:
    """Answers requests side by side, each in one of two ways."""
    yield ["start"], [f"idle{i}" for i in range(size)]
    for i in range(size):
        yield [f"idle{i}", f"in_{i}"], [f"busy{i}"]
        for answer in ("yes", "no"):
            yield [f"busy{i}"], [f"done{i}", f"out_{answer}{i}"]
    yield [f"done{i}" for i in range(size)], ["end"]


def haggling(size: int) -> Iterator[Step]:
    """Makes offers side by side, each until it is accepted."""
    yield ["start"], [f"open{i}" for i in range(size)]
    for i in range(size):
        yield [f"open{i}"], [f"offered{i}", f"out_offer{i}"]
        yield [f"offered{i}", f"in_accept{i}"], [f"done{i}"]
        yield [f"offered{i}", f"in_reject{i}"], [f"open{i}"]
    yield [f"done{i}" for i in range(size)], ["end"]


SIZES: dict[Callable[[int], Iterator[Step]], int] = {inbox: 18, desks: 8, haggling: 5}


def owfn(steps: list[Step]) -> str:
    names = sorted({name for step in steps for side in step for name in side})
    inputs = [name for name in names if name.startswith("in_")]
    outputs = [name for name in names if name.startswith("out_")]
    inner = [name for name in names if name not in inputs + outputs]
    sections = {"INTERNAL": inner, "INPUT": inputs, "OUTPUT": outputs}
    lines = ["PLACE", *(f"{kind} {', '.join(some)};" for kind, some in sections.items() if some)]
    lines += ["INITIALMARKING start;", "FINALMARKING end;"]
    for number, (taken, given) in enumerate(steps):
        lines.append(f"TRANSITION t{number} CONSUME {', '.join(taken)}; PRODUCE {', '.join(given)};")
    return "\n".join(lines) + "\n"


def write_services(folder: Path, small: bool) -> list[Path]:
    paths = []
    for family, full_size in SIZES.items():
        size = 3 if small else full_size
        paths.append(folder / f"{family.__name__}{size}.owfn")
        paths[-1].write_text(owfn(list(family(size))))
    return paths


def largest_services(folder: Path) -> list[Path]:
    return sorted(folder.rglob("*.owfn"), key=lambda path: -path.stat().st_size)[:5]
