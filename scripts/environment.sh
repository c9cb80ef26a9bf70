# shellcheck shell=bash
# Sourced by ./play and ./test, with $root set to the checkout.

# environment [EXTRA [PYTHON]]: makes .venv hold the project, with that extra, and puts it on PATH.
# A new .venv is made with PYTHON, if that is fit for it.
environment() {
    local venv=$root/.venv python
    local stamp=$venv/installed${1:+-$1}
    if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        for python in ${2:+"$2"} python3 python3.13 python3.12 python3.11 ""; do
            [ -n "$python" ] || { echo "Treasure Maze needs Python 3.11 or later, with its venv module." >&2; exit 2; }
            "$python" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
        done
        "$python" -m venv --clear "$venv"
    fi
    if ! cmp -s "$root/pyproject.toml" "$stamp"; then
        echo "Installing into .venv, once." >&2
        "$venv/bin/python" -m pip install --quiet --editable "$root${1:+[$1]}" >&2
        cp "$root/pyproject.toml" "$stamp"
    fi
    PATH=$venv/bin:$PATH
}
