"""Redraws the manual's pictures from the demo: python -m tools.screenshots"""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.stacks import ROOT, DefaultStack


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        DefaultStack(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        link = site.wait_for(lambda: re.search(r"http\S+/accounts/link/\S+", site.output()))[0]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 860})
        page.goto(link)
        page.click("main form button")
        page.goto(f"{site.url}/campaigns/1/")
        page.screenshot(path=ROOT / "docs" / "campaign.png")


if __name__ == "__main__":
    main()
