# On a tag such as v2.0.0, drafts a GitHub release with the wheels, the commands, the C libraries, the crates,
# the playground and the npm package.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        runner:
          - ubuntu-24.04
          - ubuntu-24.04-arm
          - macos-15-intel
          - macos-15
          - windows-2025
          - windows-11-arm
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: dtolnay/rust-toolchain@stable
      - run: scripts/package
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: dist/*
          if-no-files-found: error

  playground:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: wasm32-unknown-unknown
      - run: web/build
      - run: |
          scripts/notices ignatius-web wasm32-unknown-unknown > target/playground-notices.txt
          cat web/node_modules/fflate/LICENSE >> target/playground-notices.txt
      - run: js/build
      - uses: actions/upload-artifact@v7
        with:
          name: playground
          path: |
            target/playground.html
            target/playground-notices.txt
            target/ignatius-*.tgz
          if-no-files-found: error

  crates:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo package --locked --package ignatius --package ignatius-maps --package ignatius-draw --package ignatius-judge --package ignatius-cli
      - uses: actions/upload-artifact@v7
        with:
          name: crates
          path: target/package/*.crate
          if-no-files-found: error

  release:
    needs: [package, playground, crates]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Check that the tag is the version that was built
        run: ls "dist/ignatius-${GITHUB_REF_NAME#v}-"*.whl
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
