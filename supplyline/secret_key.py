"""The site's secret key, made once and kept with the data."""

import os
import secrets
import tempfile
from pathlib import Path


def kept_in(folder: Path, file_name: str = "secret_key") -> str:
    path = folder / file_name
    if not path.exists():
        # Written whole under another name (mode 600), so that nobody ever reads half a key.
        handle, name = tempfile.mkstemp(dir=folder)
        with os.fdopen(handle, "w", encoding="ascii") as draft:
            draft.write(secrets.token_urlsafe(50))
        try:
            os.link(name, path)
        except OSError:
            # Another process got there first, or the disk (a USB stick) has no hard links.
            if not path.exists():
                Path(name).replace(path)
        Path(name).unlink(missing_ok=True)
    return path.read_text(encoding="ascii").strip()
