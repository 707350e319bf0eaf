#!/usr/bin/env bash
# Commits what is staged to a branch, and opens a pull request for it or updates the open one.
# Needs gh, with GH_TOKEN and GH_REPO.
# Usage: open-pull-request.sh BASE_BRANCH BRANCH TITLE BODY_FILE
set -euo pipefail

if git diff --cached --quiet; then
  echo 'Nothing has changed.'
  exit
fi

bot='github-actions[bot]'
remote() { git -c credential.helper='!gh auth git-credential' "$@"; }
pulls="repos/$GH_REPO/pulls"
number=$(gh api --method GET "$pulls" --raw-field "head=${GH_REPO%%/*}:$2" --jq '.[0].number // empty')

if [[ -n $number ]]; then
  remote fetch --quiet origin "$2"
  if [[ $(git log -1 --format=%cn FETCH_HEAD) != "$bot" ]]; then
    echo "::notice::Someone has added to #$number, so it is left as it is."
    exit
  fi
fi

git switch --force-create "$2"
GIT_COMMITTER_NAME=$bot git -c user.name="$bot" -c user.email="41898282+$bot@users.noreply.github.com" \
  commit --quiet --message "$3"
remote push --force origin "$2"

if [[ -n $number ]]; then
  gh api --silent --method PATCH "$pulls/$number" --field "body=@$4"
else
  gh api --silent --method POST "$pulls" --raw-field "base=$1" --raw-field "head=$2" --raw-field "title=$3" --field "body=@$4"
fi
