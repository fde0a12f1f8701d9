"""The site's own settings, with one more route: the floor."""

from supplyline.settings import *  # noqa: F403

ROOT_URLCONF = "tools.benchmarks.floor"
