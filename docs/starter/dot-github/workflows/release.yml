name: Release

on:
  push:
    tags: ['v[0-9]*']

permissions:
  contents: read

concurrency: release-${{ github.ref }}

env:
  MODSMITH_SOURCE: ${{ vars.MODSMITH_SOURCE }}
  TAG: ${{ github.ref_name }}

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          # The last release is among the earlier commits.
          fetch-depth: 0
          submodules: recursive
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-go@v5
        with:
          go-version: stable
          cache: false
      - run: bash .github/scripts/install-modsmith.sh
      - name: Check that out/, which was reviewed, is what will be released
        run: modsmith check --github
      - name: Build the packages
        env:
          GPG_PRIVATE_KEY: ${{ secrets.GPG_PRIVATE_KEY }}
          MODSMITH_GPG_PASSPHRASE: ${{ secrets.GPG_PASSPHRASE }}
        run: bash .github/scripts/build-release.sh "$TAG" "$RUNNER_TEMP/release"
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: ${{ runner.temp }}/release
          overwrite: true
          retention-days: 7

  # The one job that can write. It installs nothing. Add `npm publish` or `ansible-galaxy collection publish` after it.
  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - name: Attach them to a GitHub release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          [[ $TAG == *-* ]] && prerelease=true || prerelease=false
          gh release create "$TAG" --verify-tag --title "$TAG" --notes-file notes.md --prerelease="$prerelease" assets/*
