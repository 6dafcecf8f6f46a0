#!/bin/sh
# Checks the workflows with actionlint, which also runs shellcheck on their steps. Debian has no
# package of it, so it comes from conda-forge. Only a machine with no way to install it, outside
# GitHub Actions, may pass unchecked.
set -eu

prefix=$PWD/target/actionlint
PATH=$PATH:$prefix/bin
if ! command -v actionlint >/dev/null; then
    if ! conda=$(command -v micromamba || command -v conda); then
        echo "The workflows are NOT checked: that needs actionlint, micromamba or conda." >&2
        [ -z "${GITHUB_ACTIONS:-}" ] || exit 1
        exit 0
    fi
    if ! "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge actionlint=1.7.12; then
        echo "The workflows can't be checked: $conda failed to install actionlint from conda-forge." >&2
        exit 1
    fi
fi
exec actionlint .github/workflows/*.yml
