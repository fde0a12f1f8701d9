"""Installs the site from a wheel and from git, and visits it: python -m tools.installs

The install from git is of the last commit. Both borrow this environment's libraries.
"""

import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path
from threading import Timer

import httpx

ROOT = Path(__file__).resolve().parent.parent
PATIENCE_SECONDS = 180
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]
PACKAGES = ("battles", "campaign", "rulesets", "supplyline")


class Copy:
    """The site, installed in an environment of its own."""

    def __init__(self, source: str, folder: Path) -> None:
        self.source, self.home = source, folder / "home"
        self.home.mkdir(parents=True)
        venv.create(folder / "venv", symlinks=os.name != "nt")
        paths = sysconfig.get_paths("venv", vars={"base": str(folder / "venv")})
        self.library, self.programs = Path(paths["purelib"]), Path(paths["scripts"])
        # The default site must run where the "server" extra cannot be installed.
        absent = "import sys; sys.modules.update(psycopg=None, granian=None)"
        (self.library / "borrowed.pth").write_text(f"{sysconfig.get_path('purelib')}\n{absent}\n")
        install = [self.programs / "python", *PIP[1:], "install", *OFFLINE, "--no-compile", source]
        subprocess.run(install, check=True)
        files = [path for name in PACKAGES for path in (self.library / name).rglob("*")]
        files += self.library.glob("*.dist-info/entry_points.txt")
        self.contents = {f.relative_to(self.library): f.read_bytes() for f in files if f.is_file()}


def try_out(copy: Copy) -> None:
    # No PYTHONPATH and no setting, so neither the checkout nor its data can be reached.
    bare = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    place = {"cwd": copy.home, "env": bare | dict.fromkeys(("HOME", "USERPROFILE"), str(copy.home))}
    python = copy.programs / "python"

    where = f"import importlib.util as u\nfor p in {PACKAGES}: print(u.find_spec(p).origin)"
    origins = subprocess.check_output([python, "-c", where], text=True, **place).splitlines()
    assert all(Path(origin).is_relative_to(copy.library) for origin in origins), origins

    start = [copy.programs / "supplyline", "start", "--port", "0"]
    with subprocess.Popen(start, stdout=subprocess.PIPE, encoding="utf-8", **place) as site:
        patience = Timer(PATIENCE_SECONDS, site.kill)
        patience.start()
        try:
            visit(site)
        finally:
            site.terminate()
            site.communicate()
            patience.cancel()
    assert (copy.home / ".supplyline/supplyline.sqlite3").exists()
    print(f"{copy.source} works.")


def visit(site: subprocess.Popen) -> None:
    said = ""
    while not (address := re.search(r"Supplyline is at (\S+)", said)):
        line = site.stdout.readline()
        assert line, f"The site stopped, having said:\n{said}"
        said += line
    with httpx.Client(base_url=address[1], trust_env=False, timeout=60) as client:
        client.get("/healthz").raise_for_status()
        sheet = min((ROOT / "static/css").glob("*.css")).name
        client.get(f"/static/css/{sheet}").raise_for_status()
        client.get("/manual/players/playing/").raise_for_status()
        page = client.get("/accounts/login/", headers={"Accept-Language": "fr"}).raise_for_status()
        assert "Aller au contenu" in page.text, page.text
    # The demo needs the island's map and the sample forces.
    assert re.search(r"http://\S+/accounts/link/\S+", said), said


def main(folder: Path) -> None:
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, ROOT], check=True)
    from_wheel = Copy(str(next(folder.glob("*.whl"))), folder / "wheel")
    from_git = Copy(f"git+{ROOT.as_uri()}", folder / "git")
    try_out(from_git)
    if from_wheel.contents == from_git.contents:
        print(f"{from_wheel.source} installs the same files.")
    else:
        try_out(from_wheel)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
