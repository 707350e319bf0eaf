#!/usr/bin/env bash
# Puts modsmith on the PATH of later steps: from MODSMITH_SOURCE, or else as package-lock.json pins it.
set -euo pipefail

if [[ -n ${MODSMITH_SOURCE:-} ]]; then
  prefix="$RUNNER_TEMP/modsmith"
  npm install --no-audit --no-fund --prefix "$prefix" -- "$MODSMITH_SOURCE"
elif grep -qs '"node_modules/modsmith"' package-lock.json; then
  prefix=$PWD
  npm ci --no-audit --no-fund
else
  echo '::error::Set the repository variable MODSMITH_SOURCE, or commit a package-lock.json that has modsmith.'
  exit 1
fi
echo "$prefix/node_modules/.bin" >> "$GITHUB_PATH"
