#!/usr/bin/env bash
# Merges each product's current Discovery document, and writes FOLDER/changes.patch and FOLDER/body.md.
# A document that cannot be fetched, or that contradicts its definition, fails it once the others are merged.
# Usage: follow-apis.sh FOLDER
set -euo pipefail

mkdir -p "$1"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
status=0

modsmith drift --urls > "$work/urls"
touch "$work/report"
while read -r product url; do
  {
    curl --fail --silent --show-error --location --retry 3 --output "$work/document.json" "$url" &&
      modsmith drift "$work/document.json" --product "$product" --write
  } >> "$work/report" 2>&1 < /dev/null || status=1
  echo >> "$work/report"
done < "$work/urls"
cat "$work/report"

modsmith generate
git add --all products out
git diff --cached --binary > "$1/changes.patch"
{
  printf 'What the APIs have gained, as merged by "modsmith drift --write". Review it as you would your own edit.\n\n'
  # GitHub takes 65,536 characters. Indented, the documents' text cannot mention anyone.
  head -c 40000 "$work/report" | sed 's/^/    /'
} > "$1/body.md"
exit "$status"
