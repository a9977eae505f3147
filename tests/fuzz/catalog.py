"""The targets, by name."""

import importlib
import pkgutil

from tests.fuzz import targets

NAMES = [module.name for module in pkgutil.iter_modules(targets.__path__)]


def load(name):
    return importlib.import_module(f"{targets.__name__}.{name}")
