"""The panel's page names every module that it starts with, or they would load one level after another."""

import re

from native_host.setup.extension import SOURCES

PANEL = SOURCES / "extension" / "sidebar"


def test_the_panel_preloads_exactly_the_modules_that_it_starts_with():
    modules = [PANEL / "main.js"]
    for module in modules:
        for name in re.findall(r'^(?:import|export) (?:[^;]*? from )?"(\.[^"]+)";', module.read_text("utf-8"), re.M):
            if (imported := (module.parent / name).resolve()) not in modules:
                modules.append(imported)
    preloaded = re.findall(r'rel="modulepreload" href="([^"]+)"', (PANEL / "index.html").read_text("utf-8"))
    assert {(PANEL / name).resolve() for name in preloaded} == set(modules[1:])
