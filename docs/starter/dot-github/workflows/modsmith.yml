name: modsmith

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

# Otherwise a slow run could replace the comment of a later one.
concurrency:
  group: modsmith-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  MODSMITH_SOURCE: ${{ vars.MODSMITH_SOURCE }}

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          # The base is the first parent of a pull request's merge commit. Submodules need their history for it.
          fetch-depth: 0
          submodules: recursive
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: bash .github/scripts/install-modsmith.sh
      - name: Check that out/ is what the definitions give
        run: modsmith check --github
      - name: Look for breaking changes
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        run: modsmith diff --base HEAD^1 --github --format markdown --output "$RUNNER_TEMP/report.md"
      - name: Write the job summary, which is all that a fork gets
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        run: |
          report="$RUNNER_TEMP/report.md"
          [ -s "$report" ] || printf '## No report\n\nThe comparison failed; see the checks.\n\n<!-- modsmith diff -->\n' > "$report"
          cat "$report" >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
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
          sparse-checkout: .github
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: report
          path: ${{ runner.temp }}
      - run: bash .github/scripts/update-comment.sh "$NUMBER" "$RUNNER_TEMP/report.md"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NUMBER: ${{ github.event.pull_request.number }}

  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          submodules: recursive
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: bash .github/scripts/install-modsmith.sh
      - uses: actions/setup-go@v5
        with:
          go-version: stable
          cache-dependency-path: out/terraform/go.sum
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - uses: hashicorp/setup-terraform@v3
        with:
          terraform_wrapper: false
      - uses: pulumi/actions@v6
      - name: Run the examples against the emulator
        run: modsmith verify --install-tools
      - name: Upgrade from the base's packages
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        run: modsmith verify --base HEAD^1 --install-tools
