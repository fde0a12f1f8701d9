"""Keeps .venv up to date and runs a program in it. Old Pythons must be able to read this file."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
IS_RECENT = "import sys; sys.exit(sys.version_info < (3, 11))"


def run(requirements, *arguments):
    try:
        make_venv()
        install(requirements)
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the command again to finish installing.")
    command = [str(PYTHON), *map(str, arguments), *sys.argv[1:]]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def make_venv():
    if PYTHON.exists() and any(VENV.glob("*/pip*")):
        return
    python = recent_python()
    print("Making .venv", file=sys.stderr)
    # One whose Python was uninstalled is beyond repair. One that only lacks pip gains it.
    clear = [] if PYTHON.exists() else ["--clear"]
    if subprocess.call([python, "-m", "venv", *clear, str(VENV)], stdout=sys.stderr):
        sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv.")


def recent_python():
    # The system's python3 is often older than one installed beside it.
    others = (shutil.which(f"python3.{minor}") for minor in range(11, 20))
    for python in filter(None, [sys.executable, *others]):
        if subprocess.call([python, "-c", IS_RECENT], stderr=subprocess.DEVNULL) == 0:
            return python
    version = sys.version.split()[0]
    sys.exit(f"Supplyline needs Python 3.11 or later, and this is {version}. See python.org.")


def installable(requirements):
    """A 32-bit Python on a 64-bit kernel, as on many a Raspberry Pi, misleads pip's markers."""
    if sys.maxsize > 2**32:
        return requirements
    lines = requirements.read_text().splitlines(keepends=True)
    fitting = VENV / requirements.name
    fitting.write_text("".join(line for line in lines if "platform_machine" not in line))
    return fitting


def install(name):
    requirements = ROOT / name
    digest = hashlib.sha256(requirements.read_bytes()).hexdigest()
    stamp = VENV / f"{name}.installed"
    if stamp.exists() and stamp.read_text() == digest:
        return
    # Standard output is left to the command, which may print JSON.
    print(f"Installing {name}, which takes a minute the first time", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-r", str(installable(requirements))], stdout=sys.stderr):
        sys.exit(f"pip could not install {name}. Check the connection, or delete .venv and retry.")
    stamp.write_text(digest)
