"""Writes sound BPMN models of any size, with a diagram, as a modelling tool saves them."""

from dataclasses import dataclass, field
from pathlib import Path

HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<bpmn:definitions xmlns:bpmn="http://www.omg.org/spec/BPMN/20100524/MODEL"
  xmlns:bpmndi="http://www.omg.org/spec/BPMN/20100524/DI"
  xmlns:dc="http://www.omg.org/spec/DD/20100524/DC"
  xmlns:di="http://www.omg.org/spec/DD/20100524/DI" targetNamespace="urn:bench">
<bpmn:process id="process">
"""


@dataclass
class Diagram:
    tags: list[str] = field(default_factory=lambda: ["startEvent"])
    flows: list[tuple[int, int]] = field(default_factory=list)

    def add(self, tag: str, *sources: int) -> int:
        self.tags.append(tag)
        self.flows += [(source, len(self.tags) - 1) for source in sources]
        return len(self.tags) - 1

    def block(self, gateway: str, source: int, branches: int) -> int:
        split = self.add(gateway, source)
        return self.add(gateway, *[self.add("task", split) for _ in range(branches)])

    def write(self, path: Path, drawn: bool) -> Path:
        references = [""] * len(self.tags)
        for side, tag in ((1, "incoming"), (0, "outgoing")):
            for i, flow in enumerate(self.flows):
                references[flow[side]] += f"  <bpmn:{tag}>Flow_{i}</bpmn:{tag}>\n"
        lines = [
            f'<bpmn:{tag} id="Node_{i}" name="Step {i}">\n{references[i]}</bpmn:{tag}>'
            for i, tag in enumerate(self.tags)
        ]
        lines += [
            f'<bpmn:sequenceFlow id="Flow_{i}" sourceRef="Node_{a}" targetRef="Node_{b}"/>'
            for i, (a, b) in enumerate(self.flows)
        ]
        lines += ["</bpmn:process>", *(self.drawing() if drawn else []), "</bpmn:definitions>\n"]
        path.write_text(HEAD + "\n".join(lines))
        return path

    def drawing(self) -> list[str]:
        shapes = [
            f'<bpmndi:BPMNShape id="Node_{i}_di" bpmnElement="Node_{i}">\n'
            f'  <dc:Bounds x="{150 * i}" y="80" width="100" height="80"/>\n</bpmndi:BPMNShape>'
            for i in range(len(self.tags))
        ]
        edges = [
            f'<bpmndi:BPMNEdge id="Flow_{i}_di" bpmnElement="Flow_{i}">\n'
            f'  <di:waypoint x="{150 * a + 100}" y="120"/>\n'
            f'  <di:waypoint x="{150 * b}" y="120"/>\n</bpmndi:BPMNEdge>'
            for i, (a, b) in enumerate(self.flows)
        ]
        opening = '<bpmndi:BPMNDiagram><bpmndi:BPMNPlane bpmnElement="process">'
        return [opening, *shapes, *edges, "</bpmndi:BPMNPlane></bpmndi:BPMNDiagram>"]


def blocks(elements: int) -> Diagram:
    """Tasks, choices and parallel blocks in turn, to this many nodes and flows together."""
    diagram, last = Diagram(), 0
    while len(diagram.tags) + len(diagram.flows) < elements:
        last = diagram.block("exclusiveGateway", diagram.add("task", last), 2)
        last = diagram.block("parallelGateway", last, 2)
    diagram.add("endEvent", last)
    return diagram


def parallel(branches: int) -> Diagram:
    diagram = Diagram()
    diagram.add("endEvent", diagram.block("parallelGateway", 0, branches))
    return diagram
