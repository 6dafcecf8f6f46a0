#!/bin/sh
# Installs Node.js if it is missing, and the packages of web/package-lock.json if they have changed.
set -eu
cd "$(dirname "$0")/../web"

command -v npm >/dev/null || ../tools/apt-install.sh nodejs npm
if [ "$(node -p 'parseInt(process.versions.node)')" -lt 20 ]; then
    echo "The page's tools need Node.js 20 or later (https://nodejs.org), and this is $(node -v)." >&2
    exit 1
fi

installed=node_modules/.installed-lock.json
if ! cmp -s package-lock.json $installed; then
    npm ci --loglevel error
    cp package-lock.json $installed
fi
