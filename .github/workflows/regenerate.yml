name: Regenerate

on: workflow_dispatch

permissions: {}

concurrency: regenerate-${{ github.ref }}

jobs:
  regenerate:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - run: node generator/bin.js generate --no-cache
      - run: |
          git add --all out
          echo "The output of modsmith generate on $GITHUB_SHA." > "$RUNNER_TEMP/body.md"
          bash docs/starter/dot-github/scripts/open-pull-request.sh \
            "$GITHUB_REF_NAME" "regenerate/$GITHUB_REF_NAME" 'Regenerate all providers' "$RUNNER_TEMP/body.md"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
