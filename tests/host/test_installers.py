"""The installer scripts, run for real."""

import json
import shutil
import subprocess
import sys

import pytest

from native_host import __version__
from native_host.harness.wire import Host
from tests.support.installed import CHECKOUT, INSTALL_SH, User, installed_user
from tests.support.machines import write_program

pytestmark = pytest.mark.timeout(900)


@pytest.fixture
def user(tmp_path):
    return User(tmp_path)


@pytest.fixture
def project(tmp_path):
    """A copy of what a build needs, which a test may change."""
    folder = tmp_path / "my project"
    for name in ("native_host", "extension", "manifests"):
        shutil.copytree(CHECKOUT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(CHECKOUT / name, folder)
    return folder


def succeeds(result):
    assert result.returncode == 0, result.stdout
    return result.stdout


def test_from_a_checkout_in_an_empty_home(tmp_path_factory):
    user = installed_user(tmp_path_factory)
    assert "Registered the host with Firefox" in user.output and "Registered the host with Chromium" in user.output
    assert 'export PATH="$HOME/.local/bin:$PATH"' in user.output
    assert "Opening" not in user.output
    assert "No faults" in succeeds(user.sidekeep("doctor"))
    manifest = json.loads((user.home / ".mozilla/native-messaging-hosts/org.sidekeep.host.json").read_text())
    assert manifest["path"] == str(user.data / "environment/bin/sidekeep-host")
    assert user.data.stat().st_mode & 0o777 == 0o700


@pytest.mark.slow
def test_piped_with_a_wheel_then_upgraded_from_git_then_uninstalled(user, project, tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", user.home, project], check=True)
    wheel = f"sidekeep-{__version__}-py3-none-any.whl"
    succeeds(user.run("sh", "-s", wheel, input=INSTALL_SH.read_text()))
    assert "No faults" in succeeds(user.sidekeep("doctor"))
    with Host(user.data, [user.data / "environment/bin/sidekeep-host"]) as host:
        host.open_vault()

    (project / "extension/added.js").write_text("// New under the same version number.\n")
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "Test"]):
        succeeds(user.run("git", "-C", project, *arguments))
    # At a desktop it ends by opening a browser. This one fails, which must not fail the install.
    (user.tools / "firefox").unlink(missing_ok=True)
    write_program(user.tools / "firefox", "#!/bin/sh\nexit 1\n")
    user.env |= {"DISPLAY": ":stand-in", "CI": ""}
    output = succeeds(user.run("sh", shutil.copy(INSTALL_SH, tmp_path), project.as_uri()))
    assert "Opening Firefox" in output and "Making a private" not in output
    assert (user.extension("chromium") / "added.js").exists()

    failed = user.run("sh", INSTALL_SH, (tmp_path / "nothing").as_uri())
    assert failed.returncode == 1 and "Could not get Sidekeep" in failed.stdout
    assert "No faults" in succeeds(user.sidekeep("doctor"))

    assert "Kept your data" in succeeds(user.sidekeep("uninstall"))
    assert not (user.data / "environment").exists() and not (user.home / ".local/bin/sidekeep").is_symlink()
    assert not list(user.home.rglob("org.sidekeep.host.json"))
    with Host(user.data) as host:
        assert host.call("hello")["vault"] == "locked"


@pytest.mark.slow
def test_a_moved_environment_is_rebuilt(user):
    succeeds(user.run("sh", INSTALL_SH, "--no-model"))
    user.env["SIDEKEEP_HOME"] = str(user.data.rename(user.home / "moved"))
    assert "Making a private" in succeeds(user.run("sh", INSTALL_SH))
    assert "No faults" in succeeds(user.sidekeep("doctor"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "not in a checkout"),
        (["sidekeep"], "sidekeep does not exist"),
        (["my", "project"], "one source only"),
        (["--fast"], "Unknown option --fast"),
    ],
)
def test_a_bad_source_is_refused_before_anything_is_written(user, arguments, cause):
    result = user.run("sh", "-s", "--", *arguments, input=INSTALL_SH.read_text())
    assert result.returncode == 1 and cause in result.stdout
    assert list(user.home.iterdir()) == []


def test_an_old_python_is_named(user):
    (user.tools / "python3").unlink()
    write_program(user.tools / "python3", "#!/bin/sh\nexit 1\n")
    result = user.run("sh", INSTALL_SH)
    assert result.returncode == 1 and "Python 3.11 or newer was not found" in result.stdout


def test_a_folder_that_is_not_ours_is_not_cleared(user):
    essay = write_program(user.data / "environment/essay.txt", "mine")
    assert "is not a Python environment" in user.run("sh", INSTALL_SH).stdout
    assert essay.read_text() == "mine"


def test_on_macos_the_environment_goes_under_application_support(user):
    for tool, script in (("uname", "echo Darwin"), ("python3", '[ "$2" = -c ]')):
        (user.tools / tool).unlink()
        write_program(user.tools / tool, f"#!/bin/sh\n{script}\n")
    output = user.run("sh", INSTALL_SH).stdout
    assert f"{user.home}/Library/Application Support/sidekeep/environment" in output
    assert "could not make an environment" in output


@pytest.mark.slow
def test_the_powershell_script(user):
    powershell = shutil.which("pwsh") or pytest.skip("PowerShell (pwsh) is not on PATH")
    script = [powershell, "-NoProfile", "-NonInteractive", "-File", CHECKOUT / "installers/install.ps1"]
    user.env |= {"SIDEKEEP_HOME": str(user.data), "POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    refused = user.run(*script, "sidekeep")
    assert refused.returncode == 1 and "sidekeep does not exist" in refused.stdout
    assert "Making a private" in succeeds(user.run(*script))
    assert "Making a private" not in succeeds(user.run(*script, CHECKOUT, "-NoModel"))
    assert "No faults" in succeeds(user.run(user.data / "environment/bin/sidekeep", "doctor"))
