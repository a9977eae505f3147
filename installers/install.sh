#!/bin/sh
# Installs or upgrades Sidekeep for this user, in a private Python environment. It needs Python 3.11 or newer.
# Everything happens in main, on the last line, so a download that is cut short runs nothing.
set -eu

usage() {
  cat <<'TEXT'
usage: install.sh [--no-try] [--no-model] [SOURCE]

  SOURCE       a checkout, a wheel or a git URL; by default, the checkout that holds this script
  --no-try     do not open a browser at the end
  --no-model   do not download the embedding model now

Set PYTHON to choose the interpreter, and SIDEKEEP_HOME to choose the data folder.
TEXT
}

fail() {
  printf 'install.sh: %s\n' "$1" >&2
  exit 1
}

is_recent() {
  "$1" -I -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1
}

find_python() {
  if [ -n "${PYTHON:-}" ]; then set -- "$PYTHON"; else set -- python3 python3.14 python3.13 python3.12 python3.11 python; fi
  for python in "$@"; do
    if is_recent "$python"; then return; fi
  done
  fail "Python 3.11 or newer was not found (tried $*). Install it, or set PYTHON to its path."
}

# The folder that native_host/vault/home.py chooses.
find_data_home() {
  if [ "$(uname)" = Darwin ]; then shared="$HOME/Library/Application Support"; else shared="$HOME/.local/share"; fi
  data=${SIDEKEEP_HOME:-${XDG_DATA_HOME:-$shared}/sidekeep}
  case $data in /*) ;; *) data=$PWD/$data ;; esac
}

# Turns the source into what pip expects.
find_source() {
  if [ -z "$source" ]; then
    source=$(dirname "$0")/..
    if [ ! -f "$0" ] || [ ! -f "$source/native_host/cli/install.py" ]; then
      fail "This script is not in a checkout. Give it a wheel or a git URL: sh install.sh SOURCE"
    fi
  fi
  case $source in
    git+* | *://*.whl | *://*.tar.gz) ;;
    *://*) source=git+$source ;;
    git@*:*) source=git+ssh://${source%%:*}/${source#*:} ;;
    *)
      # pip would take an unknown word for the name of someone else's package.
      [ -e "$source" ] || fail "$source does not exist. Give a checkout, a wheel or a git URL."
      case $source in /*) ;; *) source=$PWD/$source ;; esac
      ;;
  esac
}

pip() {
  "$environment/bin/python" -I -m pip --disable-pip-version-check --no-input --quiet "$@" </dev/null
}

make_environment() {
  # pip's launcher stops working when the environment or its Python has moved.
  if is_recent "$environment/bin/python" && "$environment/bin/pip" --version >/dev/null 2>&1; then return; fi
  if [ -e "$environment" ] && [ ! -f "$environment/pyvenv.cfg" ]; then
    fail "$environment exists and is not a Python environment. Move it away, or set SIDEKEEP_HOME."
  fi
  find_python
  echo "Making a private Python environment in $environment"
  (umask 077 && mkdir -p "$data")
  "$python" -I -m venv --clear "$environment" ||
    fail "Python could not make an environment. On Debian and Ubuntu: sudo apt install python3-venv"
  # Python 3.11 adds these 10 MB unasked.
  pip uninstall --quiet --yes setuptools
}

install_package() {
  echo "Installing Sidekeep and its libraries. The first time takes a minute or two."
  wheels=$(mktemp -d)
  trap 'rm -rf "$wheels"' EXIT
  pip wheel --no-deps --wheel-dir "$wheels" "$source" || fail "Could not get Sidekeep from $source; see above."
  set -- "$wheels"/sidekeep-*.whl
  [ -f "$1" ] || fail "$source is not Sidekeep."
  # The first step brings the libraries; the second replaces code that has changed under the same version number.
  { pip install --no-compile "$1" && pip install --no-compile --force-reinstall --no-deps "$1"; } ||
    fail "pip could not install the libraries; see above. Check the connection and run this again."
  # The model hub's client brings this 12 MB transport, which Sidekeep switches off.
  pip uninstall --quiet --yes hf-xet
  # Bytecode for the libraries' own tests and tools would take 25 MB. Whatever is left out compiles when it is used.
  seldom='tests|lexers|transformers|quantization|tools|protobuf|fsspec|distutils|f2py|inference|v1'
  "$environment/bin/python" -I -m compileall -qq -j0 -x "site-packages.*/($seldom)/" "$environment/lib" || true
}

link_command() {
  sidekeep=$environment/bin/sidekeep
  link=$HOME/.local/bin/sidekeep
  if [ -e "$link" ] && [ "$(readlink "$link")" != "$sidekeep" ]; then
    reach="$link is another program, so it was left alone. Sidekeep's command is '$sidekeep'."
  elif mkdir -p "$HOME/.local/bin" && ln -sf "$sidekeep" "$link"; then
    sidekeep=$link
    case :$PATH: in
      *":$HOME/.local/bin:"*) reach="The sidekeep command is ready. If something is wrong, run: sidekeep doctor" ;;
      *) reach="To run it as sidekeep, add this line to your shell's profile: export PATH=\"\$HOME/.local/bin:\$PATH\"" ;;
    esac
  else
    reach="Sidekeep's command is '$sidekeep'."
  fi
}

at_desktop() {
  [ -z "${SSH_CONNECTION:-}${CI:-}" ] && { [ "$(uname)" = Darwin ] || [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; }
}

main() {
  source='' try=yes no_model=''
  for argument in "$@"; do
    case $argument in
      --no-try) try='' ;;
      --no-model) no_model=--no-model ;;
      -h | --help) usage && exit ;;
      -*) fail "Unknown option $argument. See --help." ;;
      *)
        [ -z "$source" ] || fail "Give one source only, in quotes if it has spaces."
        source=$argument
        ;;
    esac
  done
  if [ -n "${SUDO_USER:-}" ] && [ "$(id -u)" = 0 ]; then
    fail "Run this without sudo: Sidekeep is installed for the user who runs the browser."
  fi
  find_source
  find_data_home
  environment=$data/environment
  make_environment
  install_package
  link_command
  "$sidekeep" install ${no_model:+"$no_model"}
  printf '\n%s\n' "$reach"
  if [ -n "$try" ] && at_desktop; then
    echo
    "$sidekeep" try || echo "Sidekeep is installed all the same; follow the steps above."
  fi
}

main "$@"
