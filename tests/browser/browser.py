"""Reports of the program under test, and a headless Chromium to open them in."""

import os
import shutil
import subprocess
from pathlib import Path

from selenium.webdriver.chrome.options import Options
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.chrome.webdriver import WebDriver

TOP = Path(__file__).resolve().parents[2]
BPELNET = Path(os.environ.get("BPELNET", TOP / "build/release/bpelnet")).resolve()
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --disable-dev-shm-usage""".split()


def program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise SystemExit(f"{name} is not on the PATH")
    return path


def start_browser(width: int, height: int) -> WebDriver:
    options = Options()
    options.binary_location = program("chromium")
    # Chromium's sandbox does not start as root.
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)  # type: ignore[no-untyped-call]
    browser = WebDriver(service=Service(program("chromedriver")), options=options)
    browser.execute_cdp_cmd(
        "Emulation.setDeviceMetricsOverride",
        {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False},
    )
    return browser


def write_report(report: Path, *arguments: str | Path) -> str:
    """Runs the program in the top folder, and gives the report's address."""
    subprocess.run([BPELNET, *arguments, "-o", report], cwd=TOP, check=False)
    if not report.exists():
        raise RuntimeError(f"no report for {arguments}")
    return report.as_uri()
