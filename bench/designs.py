"""UML activities of several shapes and any size, each with a refinement, for `contains`."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path


@dataclass
class Activity:
    nodes: list[tuple[str, str]] = field(default_factory=list)  # type and name
    edges: list[tuple[int, int, str]] = field(default_factory=list)  # with a guard, or ""

    def add(self, kind: str = "OpaqueAction", named: bool = True) -> int:
        self.nodes.append((kind, f"Step {len(self.nodes)}" if named else ""))
        return len(self.nodes) - 1

    def path(self, *nodes: int, guard: str = "") -> None:
        self.edges += [(a, b, guard if a == nodes[0] else "") for a, b in pairwise(nodes)]

    def elements(self) -> Iterator[str]:
        for index, (kind, name) in enumerate(self.nodes):
            yield f'<node xmi:type="uml:{kind}" xmi:id="n{index}" name="{name}"/>\n'
        for index, (source, target, guard) in enumerate(self.edges):
            ends = f'xmi:id="e{index}" source="n{source}" target="n{target}"'
            rest = f'><guard xmi:type="uml:LiteralString" value="{guard}"/></edge>'
            yield f'<edge xmi:type="uml:ControlFlow" {ends}{rest if guard else "/>"}\n'

    def write(self, path: Path) -> Path:
        """In no order, as an editor may save it."""
        elements = list(self.elements())
        random.Random(len(elements)).shuffle(elements)
        path.write_text(
            '<uml:Activity xmlns:xmi="http://www.omg.org/spec/XMI/20131001"'
            f' xmlns:uml="http://www.eclipse.org/uml2/5.0.0/UML">\n{"".join(elements)}'
            "</uml:Activity>\n"
        )
        return path

    def refined(self) -> "Activity":
        """With a further step on every tenth edge."""
        result = Activity(list(self.nodes))
        for index, (source, target, guard) in enumerate(self.edges):
            added = [result.add()] if index % 10 == 0 else []
            result.path(source, *added, target, guard=guard)
        return result

    def broken(self) -> "Activity":
        """Without every other edge, and with every hundredth node renamed."""
        nodes = [(k, name + "s" * (i % 100 == 1)) for i, (k, name) in enumerate(self.nodes)]
        return Activity(nodes, self.edges[::2])


def chain(a: Activity, size: int) -> None:
    a.path(*(a.add() for _ in range(size)))


def forks(a: Activity, size: int) -> None:
    """Each step of one wide fork comes before each step of the next."""
    fork = a.add("ForkNode")
    for _ in range(2):
        join = a.add("JoinNode")
        for _ in range(size // 2):
            a.path(fork, a.add(), join)
        fork = a.add("ForkNode")
        a.path(join, fork)


def nesting(a: Activity, size: int) -> None:
    """Choices inside choices, with nameless control nodes and two guards that recur."""
    entry = last = a.add()
    for _ in range(size // 3):
        decision, merge = a.add("DecisionNode", named=False), a.add("MergeNode", named=False)
        a.path(decision, a.add(), merge, guard="no")
        a.path(decision, entry, guard="yes")
        a.path(last, merge)
        entry, last = decision, merge


def dense(a: Activity, size: int) -> None:
    """Acyclic, with edges from each step to five later ones, near and far."""
    choose = random.Random(size).randrange
    for source in [a.add() for _ in range(size)][:-1]:
        for reach in (2, 10, 100, 1000, size):
            a.path(source, choose(source + 1, min(size, source + 1 + reach)))


def cycle(a: Activity, size: int) -> None:
    chain(a, size)
    a.path(size - 1, 0)


def retries(a: Activity, size: int) -> None:
    """Many small loops in a row, again with nameless control nodes."""
    last, guard = a.add(), ""
    for _ in range(size // 3):
        merge, decision = a.add("MergeNode", named=False), a.add("DecisionNode", named=False)
        a.path(last, merge, a.add(), decision, guard=guard)
        a.path(decision, merge, guard="failed")
        last, guard = decision, "done"


SHAPES: tuple[Callable[[Activity, int], None], ...] = (chain, forks, nesting, dense, cycle, retries)


def write_designs(folder: Path, shape: Callable[[Activity, int], None], size: int) -> list[Path]:
    """A design, a refinement that contains it, and one that does not."""
    design = Activity()
    shape(design, size)
    models = {"design": design, "refined": design.refined(), "broken": design.refined().broken()}
    return [model.write(folder / f"{name}.uml") for name, model in models.items()]
