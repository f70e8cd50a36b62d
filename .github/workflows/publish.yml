# Once the checks pass, publishes the site from main, and attaches the downloads to each release.
name: Publish

on:
  push:
    branches: [main]
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    uses: ./.github/workflows/ci.yml

  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup update stable && rustup default stable
      - run: cargo xtask web
      - run: npm pack --pack-destination target ./target/npm
      - uses: actions/upload-artifact@v4
        with:
          name: download-npm
          path: target/pushpeg-*.tgz
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/web

  pages:
    # By default, Pages takes deployments from the default branch alone.
    if: github.ref == 'refs/heads/main'
    needs: [checks, web]
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  native:
    if: github.event_name != 'push'
    strategy:
      fail-fast: false
      matrix:
        # The older Ubuntu, so that the binaries need no recent glibc.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - run: cargo xtask dist
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --manifest-path crates/python/Cargo.toml --out wheels --target-dir target/wheel
          manylinux: auto
      - run: cp target/dist/*.tar.gz "$RUNNER_TEMP" && cp wheels/*.whl "$RUNNER_TEMP"
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.os }}
          path: |
            ${{ runner.temp }}/*.tar.gz
            ${{ runner.temp }}/*.whl
          if-no-files-found: error

  attach:
    if: github.event_name == 'release'
    needs: [checks, web, native]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: download-*
          merge-multiple: true
          path: downloads
      - run: gh release upload "$TAG" downloads/* --clobber
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
