# Runs every check. Publish calls this too, so nothing is published that fails it.
name: CI

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      # Ubuntu packs its browsers as snaps, which a runner cannot start. These are preinstalled.
      CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v5
        with:
          # .ci/api compares with the release's commit.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # For actionlint.
      - uses: mamba-org/setup-micromamba@v2
      # The oldest Rust that is supported, so that a new lint cannot fail an old change.
      - run: rustup toolchain install 1.95.0 --profile default && rustup default 1.95.0
      - run: bash .ci/run
