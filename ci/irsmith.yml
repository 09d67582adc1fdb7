# Copy this to .github/workflows/, and fill in how your tool is built and where irsmith comes from.
# The tool, its tests and its definitions are those in the project's irsmith.toml: see `irsmith init`.
name: irsmith

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  # Set this repository variable to the git URL that you install irsmith from.
  IRSMITH_GIT: ${{ vars.IRSMITH_GIT }}

jobs:
  fuzz:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [0, 1, 2, 3]
    steps:
      - uses: actions/checkout@v4
      - run: cargo install --locked --git "$IRSMITH_GIT"
      - name: Build your tool
        run: cmake -S . -B build -G Ninja && cmake --build build --target my-opt
      - run: mkdir -p known-bugs
      - name: Fuzz, failing only on bugs that are not in known-bugs
        run: >-
          irsmith run --config irsmith.toml --time 20m --known known-bugs
          --seed ${{ github.run_number }} --shard ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: irsmith-out

  report:
    needs: fuzz
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - run: cargo install --locked --git "$IRSMITH_GIT"
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
      - run: irsmith merge shard-* --out all && irsmith report all
      - uses: actions/upload-artifact@v4
        with:
          name: irsmith-report
          path: all
