#!/bin/sh
# Checks the workflows with actionlint, which also runs shellcheck on their steps. Debian has no
# package of it, so it comes from conda-forge where that can be reached, and is otherwise skipped.
set -eu

prefix=$PWD/target/actionlint
PATH=$PATH:$prefix/bin
if ! command -v actionlint >/dev/null; then
    if ! conda=$(command -v micromamba || command -v conda) ||
        ! "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge actionlint=1.7.12; then
        echo "The workflows are NOT checked: that needs actionlint, micromamba or conda." >&2
        exit 0
    fi
fi
exec actionlint .github/workflows/*.yml
