#!/usr/bin/env bash
# Writes a release's files to FOLDER/assets, and its notes to FOLDER/notes.md. Signs if GPG_PRIVATE_KEY is set.
# Usage: build-release.sh TAG FOLDER
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$2/assets"
flags=(--tag "$1")

if last=$(git describe --tags --abbrev=0 --match 'v[0-9]*' --exclude '*-*' HEAD^ 2> /dev/null); then
  flags+=(--base "$last")
  # Exit code 1 stands for a break, and `package` judges whether the version allows it.
  modsmith diff --base "$last" --format notes --output "$2/notes.md" || [[ -s $2/notes.md ]]
else
  echo 'The first release.' > "$2/notes.md"
fi

if [[ -n ${GPG_PRIVATE_KEY:-} ]]; then
  export GNUPGHOME=$work
  gpg --batch --import <<< "$GPG_PRIVATE_KEY"
  flags+=(--sign "$(gpg --list-secret-keys --with-colons | awk -F: '$1 == "fpr" && !seen++ { print $10 }')")
else
  echo '::notice::The secret GPG_PRIVATE_KEY is not set, so the Terraform and OpenTofu registries will not take this release.'
fi

modsmith package --dest "$work/dist" "${flags[@]}"
# The mirror, which lies deeper, holds the same zips again.
find "$work/dist" -maxdepth 2 -type f -exec mv {} "$2/assets" \;
