#!/usr/bin/env bash
# Posts a report on a pull request, or replaces the one posted before. Needs gh, with GH_TOKEN and GH_REPO.
# Usage: update-comment.sh NUMBER FILE
set -euo pipefail

comments="repos/$GH_REPO/issues/$1/comments"
ours='.[] | select(.user.login == "github-actions[bot]" and (.body | contains("<!-- modsmith diff -->"))) | .id'
ids=$(gh api --paginate "$comments" --jq "$ours")

if [[ -n $ids ]]; then
  gh api --silent --method PATCH "repos/$GH_REPO/issues/comments/${ids%%$'\n'*}" --field "body=@$2"
else
  gh api --silent --method POST "$comments" --field "body=@$2"
fi
