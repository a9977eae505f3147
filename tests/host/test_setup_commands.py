"""install, doctor and uninstall on stand-in computers. The hosts that doctor starts are real."""

import json
import sys
from pathlib import Path

import pytest

from native_host.errors import Fault, SidekeepError
from native_host.retrieval import model_files
from native_host.setup import layout, probe, trial
from native_host.setup.identity import CHROMIUM_ID, FIREFOX_ID
from native_host.setup.registration import host_program
from native_host.vault import system_keyring
from native_host.vault.store import FILE_NAME, Vault
from tests.support.machines import StandIn, write_program
from tests.support.vaults import open_vault

N = "NativeMessagingHosts"
MAC = "Library/Application Support"
MOZILLA = {".mozilla/native-messaging-hosts", ".config/mozilla/native-messaging-hosts"}


@pytest.fixture
def computer(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(model_files, "is_fetched", lambda: True)
    return lambda system: StandIn(system, tmp_path / "computer", monkeypatch, capsys)


@pytest.fixture
def linux(computer):
    return computer("linux")


@pytest.fixture
def installed(linux):
    linux.add("usr/bin/chromium")
    assert linux.sidekeep("install")[0] == 0
    return linux


def change_manifest(computer, **fields):
    (path,) = computer.manifests().values()
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))


def fault_of(computer):
    status, output = computer.sidekeep("doctor")
    (line,) = [line for line in output.splitlines() if line.startswith("fault")]
    assert status == 1
    return line


@pytest.mark.parametrize(
    ("system", "evidence", "folders"),
    [
        ("linux", "usr/bin/firefox-esr", MOZILLA),
        ("linux", "~/.config/mozilla/firefox/profiles.ini", MOZILLA),
        ("linux", "usr/bin/librewolf", {".mozilla/native-messaging-hosts"}),
        (
            "linux",
            "~/.librewolf/profiles.ini",
            {".mozilla/native-messaging-hosts", ".librewolf/native-messaging-hosts"},
        ),
        ("linux", "usr/bin/google-chrome-stable", {f".config/google-chrome/{N}"}),
        ("linux", "~/.config/chromium/Local State", {f".config/chromium/{N}"}),
        ("linux", "usr/bin/microsoft-edge", {f".config/microsoft-edge/{N}"}),
        ("linux", "usr/bin/brave-browser", {f".config/BraveSoftware/Brave-Browser/{N}"}),
        ("linux", "usr/bin/vivaldi", {f".config/vivaldi/{N}"}),
        ("macos", "Applications/Firefox.app/Contents/MacOS/firefox", {f"{MAC}/Mozilla/{N}"}),
        (
            "macos",
            "Applications/LibreWolf.app/Contents/MacOS/librewolf",
            {f"{MAC}/Mozilla/{N}", f"{MAC}/LibreWolf/{N}"},
        ),
        ("macos", "~/Applications/Google Chrome.app/Contents/MacOS/Google Chrome", {f"{MAC}/Google/Chrome/{N}"}),
        ("macos", "Applications/Chromium.app/Contents/MacOS/Chromium", {f"{MAC}/Chromium/{N}"}),
        ("macos", f"~/{MAC}/Microsoft Edge/Local State", {f"{MAC}/Microsoft Edge/{N}"}),
        ("macos", "Applications/Vivaldi.app/Contents/MacOS/Vivaldi", {f"{MAC}/Vivaldi/{N}"}),
        (
            "macos",
            "Applications/Brave Browser.app/Contents/MacOS/Brave Browser",
            {f"{MAC}/Google/Chrome/{N}", f"{MAC}/BraveSoftware/Brave-Browser/{N}"},
        ),
    ],
)
def test_the_host_is_registered_where_each_browser_looks_and_removed_again(computer, system, evidence, folders):
    machine = computer(system)
    machine.add(evidence)
    assert machine.sidekeep("install")[0] == 0
    assert set(machine.manifests()) == folders
    assert len(machine.machine.browsers()) == 1
    for path in machine.manifests().values():
        manifest = json.loads(path.read_text())
        assert manifest["path"] == str(host_program())
        if "ozilla" in "".join(folders):
            assert manifest["allowed_extensions"] == [FIREFOX_ID]
        else:
            assert manifest["allowed_origins"] == [f"chrome-extension://{CHROMIUM_ID}/"]
    assert machine.sidekeep("uninstall")[0] == 0
    assert machine.manifests() == {}


@pytest.mark.parametrize(
    ("evidence", "vendor"),
    [
        ("Program Files/Mozilla Firefox/firefox.exe", "Mozilla"),
        ("~/AppData/Roaming/librewolf/profiles.ini", "Mozilla"),
        ("Program Files/Google/Chrome/Application/chrome.exe", r"Google\Chrome"),
        ("~/AppData/Local/Chromium/User Data/Local State", "Chromium"),
        ("Program Files (x86)/Microsoft/Edge/Application/msedge.exe", r"Microsoft\Edge"),
        ("Program Files/BraveSoftware/Brave-Browser/Application/brave.exe", r"Google\Chrome"),
        ("~/AppData/Local/Vivaldi/Application/vivaldi.exe", r"Google\Chrome"),
    ],
)
def test_on_windows_a_registry_key_names_the_manifest(computer, evidence, vendor):
    windows = computer("windows")
    windows.add(evidence)
    assert windows.sidekeep("install")[0] == 0
    ((key, path),) = windows.registry.values.items()
    assert key == rf"HKCU\Software\{vendor}\{N}\org.sidekeep.host"
    assert ("allowed_extensions" in json.loads(Path(path).read_text())) == (vendor == "Mozilla")
    assert windows.sidekeep("uninstall")[0] == 0
    assert windows.registry.values == {}


def test_doctor_follows_the_registry(computer):
    windows = computer("windows")
    windows.add("Program Files/Mozilla Firefox/firefox.exe")
    windows.sidekeep("install")
    assert windows.sidekeep("doctor")[0] == 0
    windows.registry.values.clear()
    assert r"not registered in HKCU\Software\Mozilla" in fault_of(windows)


def test_doctor_notices_that_brave_on_macos_needs_chromes_folder(computer):
    mac = computer("macos")
    mac.add("Applications/Brave Browser.app/Contents/MacOS/Brave Browser")
    mac.sidekeep("install")
    mac.manifests()[f"{MAC}/Google/Chrome/{N}"].unlink()
    assert "Brave: The host is not registered" in fault_of(mac)


def test_no_profile_root_is_created_which_would_hide_the_users_profile(linux):
    linux.add("usr/bin/firefox")
    linux.add("usr/bin/librewolf")
    linux.sidekeep("install")
    assert not (linux.home / ".mozilla/firefox").exists()
    assert not (linux.home / ".librewolf").exists()


def test_the_config_folder_can_be_moved(linux):
    linux.environ["XDG_CONFIG_HOME"] = str(linux.home / "settings")
    linux.add("usr/bin/chromium")
    linux.sidekeep("install")
    assert set(linux.manifests()) == {f"settings/chromium/{N}"}


def test_install_prints_the_steps_and_is_honest_about_release_firefox(linux):
    linux.add("usr/bin/firefox")
    linux.add("usr/bin/brave")
    output = linux.sidekeep("install")[1]
    for step in ("brave://extensions", str(layout.unpacked("chromium")), str(layout.firefox_package()), "has signed"):
        assert step in output


def test_with_no_browser_install_and_doctor_say_so(linux):
    status, output = linux.sidekeep("install")
    assert status == 0 and "No supported browser" in output
    assert "No supported browser" in fault_of(linux)


def test_one_blocked_folder_does_not_stop_the_other_browsers(linux):
    linux.add("usr/bin/firefox")
    linux.add("usr/bin/chromium")
    linux.add("~/.mozilla")
    assert "Cannot register with Firefox" in linux.sidekeep("install")[1]
    assert set(linux.manifests()) == {f".config/chromium/{N}"}
    assert linux.sidekeep("uninstall")[0] == 0
    assert linux.manifests() == {}


def test_a_failed_download_does_not_fail_the_install(installed, monkeypatch):
    def fail(progress):
        raise SidekeepError(Fault.DOWNLOAD_FAILED, "No connection.")

    monkeypatch.setattr(model_files, "is_fetched", lambda: False)
    monkeypatch.setattr(model_files, "fetch", fail)
    status, output = installed.sidekeep("install")
    assert status == 0 and "No connection." in output and "sidekeep install" in output
    assert "Embedding model: Not downloaded" in fault_of(installed)


def test_the_download_shows_a_bar_on_a_terminal(installed, monkeypatch):
    monkeypatch.setattr(model_files, "is_fetched", lambda: False)
    monkeypatch.setattr(model_files, "fetch", lambda progress: progress(10**7, 3 * 10**7))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert f"[{'#' * 10:<30}] 10 of 30 MB" in installed.sidekeep("install")[1]


def test_doctor_passes_a_sound_install_and_leaves_no_vault(installed, home):
    change_manifest(installed, allowed_origins=["chrome-extension://other/", f"chrome-extension://{CHROMIUM_ID}/"])
    status, output = installed.sidekeep("doctor")
    assert status == 0 and "The host answers" in output
    assert not (home / FILE_NAME).exists()


def test_the_ids_of_store_copies_are_allowed_and_outlast_an_upgrade(installed):
    installed.add("usr/bin/firefox")
    store, signed = "ponm" * 8, "sidekeep@example.org"
    status, output = installed.sidekeep("install", "--extension-id", store, "--extension-id", signed)
    assert status == 0 and store in output
    installed.sidekeep("install", "--extension-id", store, "--extension-id", FIREFOX_ID)
    installed.sidekeep("install")
    manifests = {folder: json.loads(path.read_text()) for folder, path in installed.manifests().items()}
    origins = manifests[f".config/chromium/{N}"]["allowed_origins"]
    assert origins == [f"chrome-extension://{CHROMIUM_ID}/", f"chrome-extension://{store}/"]
    assert manifests[".mozilla/native-messaging-hosts"]["allowed_extensions"] == [FIREFOX_ID, signed]
    installed.sidekeep("uninstall")
    assert store not in installed.sidekeep("install")[1]


@pytest.mark.parametrize("wrong", ["*", "", "z" * 32, "a" * 32 + "\n", f"chrome-extension://{'a' * 32}/", "{1234}"])
def test_what_is_no_extension_id_is_refused_and_changes_nothing(linux, wrong):
    linux.add("usr/bin/chromium")
    status, output = linux.sidekeep("install", "--extension-id", wrong)
    assert status == 2 and "is no extension id" in output
    assert linux.manifests() == {} and not layout.browser_files().exists()


def test_the_bare_command_lists_the_others(linux, capsys):
    with pytest.raises(SystemExit, match="0"):
        linux.sidekeep()
    assert "doctor" in capsys.readouterr().out


OLD_REPLY = json.dumps({"jsonrpc": "2.0", "id": 1, "result": {"version": "0.0.1"}})


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("#!/moved/away/python\n", "its Python was moved"),
        ("#!/bin/sh\nexec '/moved/a way/python'\n", "the environment was moved or damaged"),
        (f"#!{sys.executable}\nimport not_installed\n", "No module named 'not_installed'"),
        (f"#!/bin/sh\necho Welcome\nexec '{host_program()}'\n", "Something prints before the host's first message"),
        (f"#!/bin/sh\nprintf '\\{len(OLD_REPLY):o}\\0\\0\\0%s' '{OLD_REPLY}'\n", "is version 0.0.1"),
    ],
    ids=["moved", "moved with spaces", "damaged", "stray print", "old"],
)
def test_doctor_names_what_is_wrong_with_the_host(installed, tmp_path, script, cause):
    change_manifest(installed, path=str(write_program(tmp_path / "host", script)))
    assert cause in fault_of(installed)


def test_doctor_gives_up_on_a_silent_host(installed, tmp_path, monkeypatch):
    monkeypatch.setattr(probe, "TIMEOUT", 0.2)
    change_manifest(installed, path=str(write_program(tmp_path / "host", "#!/bin/sh\nexec sleep 600\n")))
    assert "did not answer" in fault_of(installed)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"path": "/moved/away/sidekeep-host"}, "which is gone"),
        ({"path": None}, "is not a host manifest"),
        ({"path": __file__}, "may not be run"),
        ({"allowed_origins": []}, "wrong `allowed_origins`"),
    ],
)
def test_doctor_names_what_is_wrong_with_a_manifest_and_install_mends_it(installed, fields, cause):
    change_manifest(installed, **fields)
    assert cause in fault_of(installed)
    installed.sidekeep("install")
    assert installed.sidekeep("doctor")[0] == 0


def test_doctor_notices_a_stale_or_missing_extension(installed):
    (layout.unpacked("chromium") / "manifest.json").write_text('{"version": "0.0.1"}')
    assert "It is version 0.0.1" in fault_of(installed)
    layout.firefox_package().unlink()
    assert "missing or damaged" in fault_of(installed)


@pytest.mark.parametrize(
    ("evidence", "name"),
    [("snap/bin/chromium", "Chromium (Snap)"), ("var/lib/flatpak/app/com.brave.Browser/current", "Brave (Flatpak)")],
)
def test_a_sandbox_with_no_route_to_the_host_is_named_and_left_alone(linux, evidence, name):
    linux.add(evidence)
    assert "cannot reach the host" in linux.sidekeep("install")[1]
    assert linux.manifests() == {}
    assert f"{name}: The" in fault_of(linux)
    status, output = linux.sidekeep("try")
    assert status == 2 and ".deb or .rpm" in output


def test_ubuntus_firefox_is_known_as_a_snap_and_registered(linux):
    linux.add("snap/bin/firefox")
    linux.add("usr/bin/firefox", '#!/bin/sh\nexec /snap/bin/firefox "$@"\n')
    linux.sidekeep("install")
    status, output = linux.sidekeep("doctor")
    assert status == 0 and "note   Firefox (Snap)" in output and "portal" in output
    (found,) = linux.machine.browsers()
    assert trial.profile_folder(linux.machine, found) == linux.home / "snap/firefox/common/sidekeep-trial"
    linux.add("usr/bin/chromium")
    assert trial.choose(linux.machine, None).name == "Chromium"


def test_flatpak_firefox_is_told_what_it_needs(linux):
    linux.add("~/.local/share/flatpak/app/org.mozilla.firefox/current")
    assert "xdg-native-messaging-proxy" in linux.sidekeep("install")[1]
    assert set(linux.manifests()) == MOZILLA


@pytest.mark.parametrize("browser", ["firefox", "chromium", "google-chrome"])
def test_try_passes_on_why_a_browser_did_not_start(linux, browser):
    linux.add(f"usr/bin/{browser}", "#!/bin/sh\necho 'cannot open display' >&2\nexit 1\n")
    status, output = linux.sidekeep("try")
    assert status == 2 and "did not start (status 1). cannot open display" in output


def test_try_needs_the_browser_and_a_screen(installed):
    assert "Vivaldi was not found" in installed.sidekeep("try", "vivaldi")[1]
    del installed.environ["DISPLAY"]
    assert "no screen" in installed.sidekeep("try")[1]


def test_uninstall_keeps_the_vault_and_the_trial_profiles(installed, home):
    open_vault(home)
    cookies = write_program(layout.trial_profiles() / "firefox/cookies.sqlite", "")
    status, output = installed.sidekeep("uninstall")
    assert status == 0 and str(home / FILE_NAME) in output and f"stays in {sys.prefix}" in output
    assert cookies.exists() and not layout.browser_files().exists()
    assert Vault(home).state() == "locked"
    with pytest.raises(SystemExit):
        installed.sidekeep("uninstall", "--d")


def test_uninstall_deletes_the_vault_and_its_key_when_asked_and_nothing_else(installed, home, monkeypatch):
    secrets = {}
    monkeypatch.setattr(system_keyring, "store_secret", secrets.__setitem__)
    monkeypatch.setattr(system_keyring, "remove_secret", secrets.pop)
    Vault(home).create(None)
    assert secrets
    write_program(layout.trial_profiles() / "firefox/cookies.sqlite", "")
    write_program(home / "environment/essay.txt", "not a Python environment")
    other_program = installed.add("~/.local/bin/sidekeep")
    assert installed.sidekeep("uninstall", "--delete-vault")[0] == 0
    assert [path.name for path in home.rglob("*")] == ["environment", "essay.txt"]
    assert secrets == {} and other_program.exists()


def test_uninstall_deletes_a_damaged_vault(installed, home):
    (home / FILE_NAME).write_text("not a database")
    assert installed.sidekeep("uninstall", "--delete-vault")[0] == 0
    assert not home.exists()


def test_on_windows_the_user_is_told_to_delete_the_running_environment(computer):
    write_program(layout.environment() / "pyvenv.cfg", "")
    assert f"Delete {layout.environment()} yourself" in computer("windows").sidekeep("uninstall")[1]
