import base64
import hashlib
import json
import os
import re
import zipfile
from urllib.parse import urljoin

import pytest

from native_host import __version__
from native_host.setup import extension, layout
from native_host.setup.identity import CHROMIUM_ID, FIREFOX_ID, HOST_NAME
from tools import package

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
def test_a_store_package_holds_every_file_that_its_manifest_and_pages_name(family, tmp_path):
    with zipfile.ZipFile(package.build(family, tmp_path)) as built:
        files = {name: built.read(name) for name in built.namelist()}
    manifest = json.loads(files["manifest.json"])
    named = {name for name in strings(manifest) if name.endswith((".js", ".html", ".png"))}
    assert len(named) >= 7
    for page in [name for name in named if name.endswith(".html")]:
        links = re.findall(r'(?:src|href)="([^"#]+)"', files[page].decode())
        named |= {urljoin(f"/{page}", link)[1:] for link in links}
    assert named <= set(files)
    for language in (manifest["default_locale"], "fr"):
        messages = json.loads(files[f"_locales/{language}/messages.json"])
        assert set(re.findall(r"__MSG_(\w+)__", json.dumps(manifest))) <= set(messages)
        assert len(messages["manifest_description"]["message"]) <= 132, "the Chrome Web Store's limit"
    assert manifest["version"] == __version__
    assert not [name for name in files if name.endswith(".d.ts")]
    assert "key" not in manifest and "gecko_android" not in json.dumps(manifest)


def test_the_same_files_give_the_same_package_whatever_their_times_and_modes(tmp_path):
    folder = extension.assemble("firefox", tmp_path / "out")
    first = extension.pack(folder, tmp_path / "first.zip").read_bytes()
    os.utime(folder / "manifest.json", (10**9, 10**9))
    (folder / "manifest.json").chmod(0o700)
    assert extension.pack(folder, tmp_path / "second.zip").read_bytes() == first


def test_the_privacy_page_explains_exactly_the_permissions_that_are_asked_for():
    page = (extension.SOURCES / "docs/privacy.md").read_text().partition("## Permissions")[2].partition("\n## ")[0]
    explained = {}
    for names, when in re.findall(r"^\| (`[^|]+) \| ([^|]+) \|", page, re.MULTILINE):
        explained |= dict.fromkeys(re.findall(r"`([^`]+)`", names), when)
    chromium, firefox = extension.manifest("chromium"), extension.manifest("firefox")
    asked = dict.fromkeys(chromium["permissions"], "At install, Chromium")
    asked |= {name: "At install" if name in asked else "At install, Firefox" for name in firefox["permissions"]}
    for manifest in (chromium, firefox):
        asked |= dict.fromkeys(manifest["optional_permissions"] + manifest["optional_host_permissions"], "On request")
    assert explained == asked
    kinds = firefox["browser_specific_settings"]["gecko"]["data_collection_permissions"]
    assert [kind for kind in strings(kinds) if f"`{kind}`" not in page] == []


@families
def test_every_permission_is_used(family):
    code = "".join(path.read_text() for path in (extension.SOURCES / "extension").rglob("*.js"))
    manifest = extension.manifest(family)
    signs = {
        "nativeMessaging": ".connectNative(",
        "activeTab": ".action.onClicked",
        "declarativeNetRequestWithHostAccess": "api.declarativeNetRequest.",
        "webRequestBlocking": '["blocking"]',
    }
    asked = manifest["permissions"] + manifest["optional_permissions"]
    assert [name for name in asked if signs.get(name, f"api.{name}.") not in code] == []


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
