"""The HTML report, as its reader uses it."""

import html
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from selenium.webdriver.chrome.webdriver import WebDriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

from browser import TOP, start_browser, write_report

CSS = "css selector"
MARKUP = "</script><img src=x onerror=alert(1)><!--'\"&amp;"
STUCK_NET = """PLACE i, a, b, c, o; MARKING i;
TRANSITION begin CONSUME i; PRODUCE c;
TRANSITION left CONSUME c; PRODUCE a;
TRANSITION right CONSUME c; PRODUCE b;
TRANSITION join CONSUME a, b; PRODUCE o;
"""


def process(content: str) -> str:
    return f"<process name='p' xmlns:t='urn:t'>{content}</process>"


def diagram(with_coordinates: bool) -> str:
    """An exclusive split whose paths meet in a parallel join."""
    nodes = {"start": "startEvent", "split": "exclusiveGateway", "upper": "task", "lower": "task",
             "join": "parallelGateway", "end": "endEvent"}
    flows = [("start", "split"), ("split", "upper"), ("split", "lower"), ("upper", "join"),
             ("lower", "join"), ("join", "end")]
    lines = [f"<{tag} id='{name}' name='{name}'/>" for name, tag in nodes.items()]
    lines += [f"<sequenceFlow id='{a}-{b}' sourceRef='{a}' targetRef='{b}'/>" for a, b in flows]
    shapes = [f"<BPMNShape bpmnElement='{name}'><Bounds x='{600 - 100 * i}' y='{7 * i}' width='50' "
              "height='50'/></BPMNShape>" for i, name in enumerate(nodes) if with_coordinates]
    return "\n".join(["<definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL'>",
                      "<process id='p'>", *lines, "</process><BPMNDiagram><BPMNPlane>", *shapes,
                      "</BPMNPlane></BPMNDiagram></definitions>"])


class ReportTest(unittest.TestCase):
    browser: WebDriver

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = start_browser(1400, 900)
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(TemporaryDirectory()))

    def tearDown(self) -> None:
        """A script's error and a refused load both end up in the log."""
        self.assertEqual(self.browser.get_log("browser"), [])  # type: ignore[no-untyped-call]

    def open(self, *arguments: str | Path) -> None:
        self.browser.get(write_report(self.folder / "report.html", *arguments))

    def check(self, name: str, content: str, encoding: str = "utf-8") -> None:
        (self.folder / name).write_text(content, encoding)
        self.open("check", self.folder / name)

    def all(self, selector: str) -> list[WebElement]:
        return self.browser.find_elements(CSS, selector)

    def one(self, selector: str) -> WebElement:
        found = self.all(selector)
        self.assertEqual(len(found), 1, selector)
        return found[0]

    def wait_for(self, selector: str) -> WebElement:
        """The page follows a change of address in an event of its own."""
        WebDriverWait(self.browser, 60).until(lambda _: self.all(selector))
        return self.one(selector)

    def labels(self, selector: str) -> list[str]:
        return [element.get_attribute("data-label") for element in self.all(selector)]

    def press(self, *keys: str) -> None:
        for key in keys:
            self.browser.switch_to.active_element.send_keys(key)

    def assert_at(self, label: str, source: str) -> None:
        self.assertEqual(self.labels("svg .focus"), [label])
        self.assertIn(source, self.one(".source .focus").text)

    def test_process_has_blocks_links_and_marks(self) -> None:
        self.open("check", "examples/link-cycle.bpel")
        self.assertEqual(self.one("header .badge").text, "unsound")
        self.assertCountEqual(self.labels("svg .link"), ["paid", "shipped"])
        self.assertCountEqual(self.labels("svg .dead"), ["ship", "bill", "collect"])
        flow, inner = self.one("svg .unsound.is-flow").rect, self.one("[data-label=ship]").rect
        self.assertLess(flow["y"], inner["y"])
        self.assertLess(inner["y"] + inner["height"], flow["y"] + flow["height"])

    def test_keyboard_steps_through_a_run(self) -> None:
        self.open("check", "examples/order.bpel")
        self.assert_at("giveDiscount", '<empty name="giveDiscount">')
        self.press(Keys.DOWN, Keys.HOME)
        self.assert_at("takeOrder", '<receive name="takeOrder"')
        self.press(Keys.RIGHT)
        self.assert_at("small", '<link name="small"/>')
        self.press(Keys.END, Keys.LEFT)
        self.assert_at("giveUp", '<exit name="giveUp"/>')
        self.browser.refresh()
        self.assert_at("giveUp", '<exit name="giveUp"/>')

    def test_mouse_steps_through_a_run(self) -> None:
        self.open("check", "examples/order.bpel")
        self.one("[data-label=takeOrder] .handle").click()
        self.assertIn("missing-reply", self.one(".finding.chosen").text)
        self.all(".run-step")[-3].click()
        self.assert_at("logRefusal", '<empty name="logRefusal"/>')
        self.one("button[title^=Next]").click()
        self.assert_at("giveUp", "<exit")
        self.assertIn("logRefusal", self.labels("svg .passed"))

    def test_net_shows_its_tokens_and_fragment(self) -> None:
        self.check("stuck.lola", STUCK_NET)
        stuck = self.labels("svg .focus")
        self.assertIn(stuck, (["a"], ["b"]))
        self.assertEqual(self.labels(".place:has(.token)"), stuck)
        self.assertEqual(self.labels("svg .dead"), ["join"])
        self.assertCountEqual(self.labels("svg .unsound"), ["c", "left", "right", "a", "b", "join"])
        self.press(Keys.HOME)
        self.assertEqual(self.labels(".place:has(.token)"), ["c"])

    def test_large_net_is_an_excerpt_around_the_fault(self) -> None:
        chain = "".join(f"TRANSITION t{i} CONSUME p{i}; PRODUCE p{i + 1};\n" for i in range(900))
        places = "".join(f"p{i}, " for i in range(901))
        net = STUCK_NET.replace("PLACE ", "PLACE " + places).replace("PRODUCE c", "PRODUCE p0")
        self.check("long.lola", f"{net}{chain}TRANSITION on CONSUME p900; PRODUCE c;")
        self.assertIn("excerpt", self.one("svg .heading").text)
        self.assertEqual(self.labels(".place:has(.token)"), self.labels("svg .focus"))

    def test_bpmn_keeps_its_coordinates(self) -> None:
        self.check("drawn.bpmn", diagram(with_coordinates=True))
        task = self.one("[data-label=lower] .shape")
        self.assertEqual([task.get_attribute(axis) for axis in "xy"], ["300", "21"])
        self.assert_at("join", "<parallelGateway")
        self.assertCountEqual(self.labels("svg .unsound"), ["split", "upper", "lower", "join"])

    def test_graph_without_coordinates_is_laid_out(self) -> None:
        self.check("bare.bpmn", diagram(with_coordinates=False))
        lefts = [self.one(f"[data-label={name}]").rect["x"] for name in ("start", "upper", "end")]
        self.assertEqual(lefts, sorted(set(lefts)))

    def test_large_process_folds_and_opens_for_a_finding(self) -> None:
        steps = "<empty/>\n" * 30
        scopes = "".join(f"<scope name='s{i}'><sequence>{steps}</sequence></scope>" for i in range(20))
        last = f"<scope name='last'><sequence>{steps}<exit/>\n<empty name='late'/></sequence></scope>"
        self.check("large.bpel", process(f"<sequence>{scopes}{last}</sequence>"))
        self.one(".folded[data-label=last]")
        self.browser.find_element("xpath", "//code[.='dead-activity']").click()
        self.assert_at("late", "<empty name='late'/>")
        self.assertLess(len(self.all("svg .block")), 200)
        self.one(".folded[data-label=s19] .handle").click()
        self.one(".frame[data-label=s19]")
        self.press(Keys.ENTER)
        self.one(".folded[data-label=s19]")
        self.one("button[title^=Fold]").click()
        self.one(".folded[data-label=last]")
        self.assertEqual(self.all("svg .block.step"), [])

    def test_one_line_has_many_elements(self) -> None:
        content = "<sequence><empty name='a'/><exit/><empty name='b'/></sequence>"
        self.check("line.bpel", process(content))
        self.assertEqual(self.labels("svg .dead"), ["b"])

    def test_findings_on_one_line_go_by_name(self) -> None:
        never = "<if><condition>false()</condition><empty name=\"it's {}\"/></if>"
        self.check("line.bpel", process(f"<sequence>{''.join(map(never.format, range(9)))}</sequence>"))
        self.browser.find_element("xpath", "//button[contains(., 'dead-activity')][contains(., 's 7')]").click()
        self.assertEqual(self.labels("svg .focus"), ["it's 7"])

    def test_without_findings_the_drawing_takes_the_width(self) -> None:
        self.check("sound.lola", "PLACE i, o; MARKING i; TRANSITION t CONSUME i; PRODUCE o;")
        self.assertEqual(self.one(".stage").rect["x"], 0)
        self.assertIn("No findings", self.one(".stage .toolbar").text)

    def test_each_subprocess_is_laid_out(self) -> None:
        inner = "".join(f"<subProcess id='s{i}'><task id='t{i}' name='t{i}'/></subProcess>" for i in range(3))
        self.check("nested.bpmn", diagram(with_coordinates=False).replace("</process>", f"{inner}</process>"))
        tops = [self.one(f"[data-label=t{i}]").rect["y"] for i in range(3)]
        self.assertEqual(tops, sorted(set(tops)))

    def test_a_finding_about_a_process_marks_its_heading(self) -> None:
        loop = "<task id='t'/><sequenceFlow id='f' sourceRef='t' targetRef='t'/>"
        self.check("ring.bpmn", f"{diagram(False).splitlines()[0]}\n<process id='p' name='ring'>\n"
                   f"{loop}</process></definitions>")
        self.browser.find_element("xpath", "//button[contains(., 'no node at which it starts')]").click()
        self.assert_at("ring", "<process")

    def test_long_names_in_a_net_keep_their_ends(self) -> None:
        path = "library.process.fragment." * 4
        self.check("long.lola", f"PLACE {path}in, o; MARKING {path}in; "
                   f"TRANSITION {path}go CONSUME {path}in; PRODUCE o;")
        for label in ("in", "go"):
            lines = self.all(f"[data-label$='.{label}'] text")
            self.assertRegex("".join(line.text for line in lines), rf"^….*fragment\.{label}$")

    def test_a_dead_step_may_share_its_name(self) -> None:
        twice = "<throw faultName='t:f'/>\n<empty name='a'/>"
        handler = "<compensationHandler>\n<empty name='a'/></compensationHandler>"
        self.check("twice.bpel", process(f"{handler}<sequence>\n<empty name='a'/>{twice}</sequence>"))
        self.assertEqual(len(self.all("[data-label=a]")), 3)
        self.assertEqual(self.labels("svg .dead.step"), ["a", "a"])

    def test_names_stay_text(self) -> None:
        name = html.escape(MARKUP)
        content = f"<sequence><exit/>\n<empty name='{name}'/>\n<!-- Größe --></sequence>"
        self.check("<img src=x>.bpel", process(content), "utf-16")
        self.assertEqual(self.labels("svg .dead"), [MARKUP])
        self.assertIn(MARKUP, self.one(".findings").text)
        self.assertIn("<!-- Größe -->", self.one(".source").text)
        self.assertEqual(self.all("img"), [])

    def test_overview_leads_to_each_model(self) -> None:
        (self.folder / "empty.bpel").touch()
        self.open("check", "examples", self.folder / "empty.bpel")
        self.assertEqual(self.all("tbody .badge")[0].text, "unsound")
        count = len(self.all("tbody a"))
        self.assertGreater(count, len(list(TOP.glob("examples/**/*.bpel"))))
        for index in range(count):
            link = self.all("tbody a")[index]
            name = link.text
            link.click()
            self.assertTrue(self.wait_for(".model h1").text.endswith(name))
            self.assertEqual(bool(self.all("svg [data-label]")), not name.endswith("empty.bpel"))
            self.press(Keys.ESCAPE)
            self.wait_for("tbody")
        self.one("input").send_keys("link-cycle")
        self.assertEqual(len(self.all("tbody tr:not([hidden])")), 1)

    def test_comparison_has_two_sides(self) -> None:
        self.open("compare", "examples/dead-path.bpel")
        self.press(Keys.HOME)
        self.assertEqual(self.labels(".stage:first-child svg .barred"), ["D"])
        self.assertEqual(self.labels(".stage:last-child svg .current"), ["D"])
        self.assertIn("QUT", self.one(".stage:first-child .banner").text)


if __name__ == "__main__":
    unittest.main()
