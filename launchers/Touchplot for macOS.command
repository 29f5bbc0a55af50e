#!/bin/sh
# Finds Python, or has it installed, and leaves the rest to launch.py.
set -eu
INSTALLER=https://www.python.org/ftp/python/3.12.10/python-3.12.10-macos11.pkg
# Where that installer and Homebrew put their programs.
PATH="$PATH:/Library/Frameworks/Python.framework/Versions/3.12/bin:/opt/homebrew/bin"

# By version, since a plain python3 is too old on macOS, and asks for the developer tools.
find_python() {
    for name in python3.13 python3.12 python3.11; do
        "$name" -c "" 2>/dev/null && echo "$name" && return
    done
    return 1
}

if [ "$(uname -sm)" = "Darwin x86_64" ]; then
    echo "Touchplot needs a Mac with Apple silicon: PyTorch is no longer made for Intel Macs."
    exit 1
fi
if ! python=$(find_python); then
    echo "Touchplot needs Python. Its installer will open: follow it to the end, then come back here."
    package="$(mktemp -d)/Python.pkg"
    curl --fail --location --output "$package" "$INSTALLER" && open -W "$package" || true
    rm -rf "$(dirname "$package")"
    python=$(find_python) || { echo "Python was not installed. Get version 3.12 from python.org, and try again."; exit 1; }
fi
if ! command -v lou_translate >/dev/null && command -v brew >/dev/null; then
    brew install liblouis || echo "Braille for tactile pages could not be installed. All else will work."
fi
exec "$python" "$(dirname "$0")/launch.py" "$@"
