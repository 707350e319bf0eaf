name: Follow the APIs

on:
  schedule:
    - cron: '23 5 * * 1'
  workflow_dispatch:

permissions:
  contents: read

concurrency: drift-${{ github.ref }}

env:
  MODSMITH_SOURCE: ${{ vars.MODSMITH_SOURCE }}

jobs:
  merge:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: recursive
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: bash .github/scripts/install-modsmith.sh
      - name: Merge what the Discovery documents have gained
        run: bash .github/scripts/follow-apis.sh "$RUNNER_TEMP/drift"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: drift
          path: ${{ runner.temp }}/drift
          overwrite: true
          retention-days: 1

  # The one job that can write. It installs nothing.
  propose:
    needs: merge
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: drift
          path: ${{ runner.temp }}
      - name: Open a pull request, or update the open one
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          BASE: ${{ github.ref_name }}
        run: |
          git apply --cached --allow-empty --include='products/*' --include='out/*' "$RUNNER_TEMP/changes.patch"
          bash .github/scripts/open-pull-request.sh "$BASE" "drift/$BASE" 'Follow the APIs' "$RUNNER_TEMP/body.md"
