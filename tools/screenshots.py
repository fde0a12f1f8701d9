"""Redraws the manual's pictures from the demo: python -m tools.screenshots"""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tools.drill.compose import ROOT
from tools.drill.processes import Process, chromium_path, free_port, site_environment, wait_for


@contextmanager
def demo_site() -> Iterator[tuple[str, str]]:
    """Its address, and the link that signs its owner in."""
    with TemporaryDirectory() as folder:
        data, port = Path(folder, "data"), free_port()
        command = [sys.executable, "manage.py", "start", "--port", port, "--data", data]
        site = Process("site", command, Path(folder), env=site_environment(data))
        site.start()
        try:
            link = wait_for("the site", lambda: re.search(r"http\S+/link/\S+", site.said()))
            yield f"http://127.0.0.1:{port}", link[0]
        finally:
            site.kill()


def main() -> None:
    with demo_site() as (url, link), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        page = browser.new_page(viewport={"width": 1280, "height": 860})
        page.goto(link)
        page.click("main form button")
        page.goto(f"{url}/campaigns/1/")
        page.screenshot(path=ROOT / "docs" / "campaign.png")
        page.goto(f"{url}/campaigns/2/standings/")
        page.screenshot(path=ROOT / "docs" / "league.png")


if __name__ == "__main__":
    main()
