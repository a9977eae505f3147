"""The installer scripts, run for real."""

import json
import shutil

import pytest

from tests.support.installed import CHECKOUT, INSTALL_SH, User, installed_user, succeeds
from tests.support.machines import write_program

pytestmark = pytest.mark.timeout(900)


@pytest.fixture
def user(tmp_path):
    return User(tmp_path)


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
