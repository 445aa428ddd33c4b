"""Makes docs/report.png, the picture in the README."""

from pathlib import Path
from tempfile import TemporaryDirectory

from browser import TOP, start_browser, write_report

with TemporaryDirectory() as folder, start_browser(1280, 760) as browser:
    arguments = ("check", "--disable", "SA00010", "examples/order.bpel")
    browser.get(write_report(Path(folder, "report.html"), *arguments) + "#0/1/4")
    (TOP / "docs/report.png").write_bytes(browser.get_screenshot_as_png())
