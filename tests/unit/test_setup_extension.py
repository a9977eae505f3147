import base64
import hashlib
import json
import zipfile

import pytest

from native_host import __version__
from native_host.setup import extension, layout
from native_host.setup.identity import CHROMIUM_ID, FIREFOX_ID, HOST_NAME

families = pytest.mark.parametrize("family", ["chromium", "firefox"])


def strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from strings(inner)


def test_the_ids_are_those_that_the_browsers_will_derive():
    digest = hashlib.sha256(base64.b64decode(extension.manifest("chromium")["key"])).hexdigest()
    assert digest[:32].translate(str.maketrans("0123456789abcdef", "abcdefghijklmnop")) == CHROMIUM_ID
    assert extension.manifest("firefox")["browser_specific_settings"]["gecko"]["id"] == FIREFOX_ID


def test_the_extension_asks_for_the_host_by_its_name():
    assert any(HOST_NAME in path.read_text() for path in (extension.SOURCES / "extension").rglob("*.js"))


def test_an_overlay_adds_to_the_base():
    chromium, firefox = extension.manifest("chromium"), extension.manifest("firefox")
    assert {"nativeMessaging", "sidePanel"} <= set(chromium["permissions"])
    assert "sidePanel" not in firefox["permissions"]
    assert firefox["background"] == {"type": "module", "scripts": ["background/main.js"]}


@families
def test_every_file_that_the_manifest_names_is_assembled(family, tmp_path):
    folder = extension.assemble(family, tmp_path / "out")
    manifest = json.loads((folder / "manifest.json").read_text())
    named = {name for name in strings(manifest) if name.endswith((".js", ".html", ".png"))}
    assert len(named) >= 7
    assert [name for name in named if not (folder / name).is_file()] == []
    assert manifest["version"] == __version__
    assert not list(folder.rglob("*.d.ts"))


@families
def test_pages_cannot_reach_the_extension_nor_it_the_network(family):
    manifest = extension.manifest(family)
    assert not {"web_accessible_resources", "host_permissions"} & set(manifest)
    assert not list(strings(manifest.get("externally_connectable")))
    assert "connect-src 'none'" in manifest["content_security_policy"]["extension_pages"]


def test_assembling_again_drops_the_files_of_the_last_version(tmp_path):
    (extension.assemble("firefox", tmp_path / "out") / "old.js").touch()
    assert not (extension.assemble("firefox", tmp_path / "out") / "old.js").exists()
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_the_firefox_package_is_the_unpacked_extension():
    extension.assemble_all()
    folder = layout.unpacked("firefox")
    with zipfile.ZipFile(layout.firefox_package()) as package:
        packed = {name: package.read(name) for name in package.namelist()}
    assert packed == {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
