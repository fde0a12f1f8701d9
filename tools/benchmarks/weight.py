"""Bytes on a first visit, as Chromium counts them, and each process's memory."""

from collections.abc import Iterator
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import Request, sync_playwright

from tools.benchmarks.clubs import Club
from tools.benchmarks.figures import Figure
from tools.benchmarks.readers import session_of
from tools.benchmarks.site import Bench
from tools.drill.processes import chromium_path


def first_load(bench: Bench, club: Club) -> Iterator[Figure]:
    session, address = session_of(club.arbiter), bench.url + club.campaign.get_absolute_url()
    requests: list[Request] = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        page = browser.new_page()
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": bench.url}])
        page.on("requestfinished", lambda request: requests.append(request))
        page.goto(address, wait_until="networkidle")
        page.locator("svg.island").wait_for()
        sizes = [request.sizes() for request in requests]
        browser.close()
    total = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
    yield Figure("First load, KB", total / 1000, f"{len(sizes)} requests", most=150)


def memory(bench: Bench) -> Iterator[Figure]:
    bench.weigh(bench.web)
    for _ in range(50):
        build_opener(ProxyHandler({})).open(bench.alone.url).close()
    bench.weigh(bench.alone.process)
    for name, peak in bench.peaks.items():
        yield Figure(f"Peak memory of `{name}`, MB", peak, most=200)
