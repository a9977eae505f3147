"""A new user's whole road in an empty home, from a git URL and from a wheel: install, use, upgrade, uninstall."""

import shutil
import subprocess
import sys

import pytest

from native_host import __version__
from native_host.harness.wire import Host
from tests.support.installed import CHECKOUT, INSTALL_SH, User, succeeds
from tests.support.machines import write_program
from tests.support.trials import open_sidebar, trial_desktop

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1200)]

MOST_BYTES = 400 * 10**6


@pytest.fixture
def project(tmp_path):
    """A copy of what a build needs, which a test may change."""
    folder = tmp_path / "my project"
    for name in ("native_host", "extension", "manifests"):
        shutil.copytree(CHECKOUT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(CHECKOUT / name, folder)
    return folder


def as_wheel(user, project):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", project.parent, project], check=True)
    return f"../sidekeep-{__version__}-py3-none-any.whl"


def as_git_url(user, project):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "Test"]):
        succeeds(user.run("git", "-C", project, *arguments))
    return project.as_uri()


def bytes_on_disk(folder):
    return sum(path.lstat().st_blocks * 512 for path in folder.rglob("*"))


@pytest.mark.parametrize(("first", "then"), [(as_git_url, as_wheel), (as_wheel, as_git_url)], ids=["git", "wheel"])
def test_from_an_empty_home_and_back(first, then, project, tmp_path):
    user = User(tmp_path)
    for borrowed in ("HF_HOME", "HF_HUB_CACHE"):
        user.env.pop(borrowed, None)
    host = user.data / "environment/bin/sidekeep-host"
    assert "Downloading" in succeeds(user.run("sh", "-s", first(user, project), input=INSTALL_SH.read_text()))
    assert "No faults" in succeeds(user.sidekeep("doctor"))
    assert "scenarios passed" in succeeds(user.sidekeep("harness"))
    print(f"The installation takes {bytes_on_disk(user.home) / 1e6:.0f} MB.")
    assert bytes_on_disk(user.home) < MOST_BYTES

    with trial_desktop(tmp_path / "desktop", user.data, host) as desktop:
        for browser in ("firefox", "chromium"):
            desktop.try_(browser)
            open_sidebar(desktop, browser)
            desktop.close()
    with Host(user.data, [host]) as running:
        running.open_vault()

    (project / "extension/added.js").write_text("// New under the same version number.\n")
    # At a desktop it ends by opening a browser. This one fails, which must not fail the install.
    (user.tools / "firefox").unlink(missing_ok=True)
    write_program(user.tools / "firefox", "#!/bin/sh\nexit 1\n")
    user.env |= {"DISPLAY": ":stand-in", "CI": ""}
    output = succeeds(user.run("sh", shutil.copy(INSTALL_SH, tmp_path), then(user, project)))
    assert "Opening Firefox" in output and "Making a private" not in output
    assert (user.extension("chromium") / "added.js").exists()

    failed = user.run("sh", INSTALL_SH, (tmp_path / "nothing").as_uri())
    assert failed.returncode == 1 and "Could not get Sidekeep" in failed.stdout
    assert "No faults" in succeeds(user.sidekeep("doctor"))

    output = succeeds(user.sidekeep("uninstall"))
    assert "Kept your data" in output and "This command stays" not in output
    assert not (user.data / "environment").exists() and not (user.home / ".local/bin/sidekeep").is_symlink()
    assert not [path for path in user.home.rglob("org.sidekeep.host.json") if not path.is_relative_to(user.data)]
    with Host(user.data) as running:
        assert running.call("hello")["vault"] == "locked"
