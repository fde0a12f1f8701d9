"""Tests share code through plain modules, and nothing else leans on them."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]


def imports_in(*folders):
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        text = path.read_text("utf-8")
        for node in ast.parse(text).body if "tests" in text else ():
            for part in ast.walk(node):
                if isinstance(part, ast.Import | ast.ImportFrom):
                    start = f"{part.module}." if getattr(part, "module", None) else ""
                    yield from ((str(path), start + each.name) for each in part.names)


def test_no_module_imports_a_test_module():
    assert not [found for found in imports_in("tests") if ".test_" in found[1]]


def test_nothing_outside_the_tests_imports_from_them():
    others = imports_in("battles", "campaign", "rulesets", "supplyline", "tools")
    assert not [found for found in others if found[1].startswith("tests.")]
