#!/usr/bin/env bash
# Commits what changed in out/ to a branch of its own, and opens a pull request for it. Needs gh, with GH_TOKEN.
# Usage: open-pull-request.sh BASE_BRANCH
set -euo pipefail

branch="regenerate/$1"
git add --all out
if git diff --cached --quiet; then
  echo 'The generated files are up to date.'
  exit
fi

body=$(printf 'The output of "modsmith generate" on %s:%s.' "$(git rev-parse --short HEAD)" "$(git diff --cached --shortstat)")
git switch --force-create "$branch"
git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
  commit --quiet --message 'Regenerate all providers' --message "$body"
git -c credential.helper='!gh auth git-credential' push --force origin "$branch"

open=$(gh pr list --head "$branch" --json number --jq '.[].number')
if [[ -z $open ]]; then
  gh pr create --base "$1" --head "$branch" --title 'Regenerate all providers' --body "$body"
fi
