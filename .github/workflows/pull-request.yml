name: Pull request

on: pull_request

permissions:
  contents: read

concurrency:
  group: pull-request-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          # The merge commit, and its first parent, which is the base.
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - name: Check that out/ is up to date
        run: node generator/bin.js check --github
      - name: Look for breaking changes
        if: ${{ !cancelled() }}
        run: node generator/bin.js diff --base HEAD^1 --github --format markdown --output "$RUNNER_TEMP/report.md"
      - name: Write the job summary, which is all that a fork gets
        if: ${{ !cancelled() }}
        working-directory: ${{ runner.temp }}
        run: |
          [ -s report.md ] || printf '## No report\n\nThe comparison failed; see the checks.\n\n<!-- modsmith diff -->\n' > report.md
          cat report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: ${{ runner.temp }}/report.md
          overwrite: true
          retention-days: 1

  # The one job that can write. It installs nothing, and runs only for branches of this repository.
  comment:
    needs: review
    if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
        with:
          sparse-checkout: docs/starter
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: report
          path: ${{ runner.temp }}
      - run: bash docs/starter/dot-github/scripts/update-comment.sh "$NUMBER" "$RUNNER_TEMP/report.md"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NUMBER: ${{ github.event.pull_request.number }}

  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - uses: actions/setup-go@v5
        with:
          go-version: stable
          cache-dependency-path: out/terraform/go.sum
      - uses: actions/setup-python@v5
        with:
          python-version: '3.11'
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: ~/.cache/modsmith
          key: tools-${{ runner.os }}-${{ hashFiles('generator/targets/kit/tools/**') }}
      - run: .ci/run
