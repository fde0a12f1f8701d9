"""The marks that a test gets by rule, and which tests `--fast` runs."""

from pathlib import Path

TESTS = Path(__file__).parent
# They visit every route, restore whole sites, mutate files, decode photos or try every preset.
SWEEPS = (
    *("fuzz/", "journeys/", "releases/", "tools/", "campaign/reports/test_how_to_play.py"),
    *("test_odd_names.py", "test_pictures.py", "test_roles.py"),
)


def commits(item):
    marker = item.get_closest_marker("django_db")
    return bool(
        {"transactional_db", "live_server"} & set(item.fixturenames)
        or (marker and marker.kwargs.get("transaction"))
    )


def mark(items):
    tried = set()
    for item in items:
        uses = set(item.fixturenames)
        path = item.path.relative_to(TESTS).as_posix() if item.path.is_relative_to(TESTS) else ""
        has_database = item.get_closest_marker("django_db") or {"db", "transactional_db"} & uses
        if "browser" in uses:
            item.add_marker("browser")
        if "shared" in uses:
            item.add_marker("samples")
        if "browser" in uses or not has_database:
            item.add_marker("once")
        if (
            any(map(item.get_closest_marker, ("browser", "samples", "stack")))
            or commits(item)
            or path.startswith(SWEEPS)
        ):
            item.add_marker("slow")
        elif has_database or "seed" in uses:
            # A stored turn takes some 80 queries, so these are most of the suite's time.
            # One from each file, or one seed of a property, shows whether a feature works at all.
            group = path if has_database else (path, item.originalname)
            if group in tried:
                item.add_marker("slow")
            tried.add(group)
