# Runs every check on a push or by hand, and publishes a release if that was a version tag.
# See docs/releasing.md. This has not been run on GitHub. It is linted, and the tests run scripts/release with a mock gh.
name: Check and release

on:
  push:
    branches: ["**"]
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions: {}

concurrency:
  group: release-${{ github.ref }}
  cancel-in-progress: ${{ github.ref_type != 'tag' }}

jobs:
  check:
    name: Run every check
    runs-on: ubuntu-24.04 # Its image has Chromium and Firefox. Those of its apt are snaps.
    timeout-minutes: 120
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: actions/setup-python@a309ff8b426b58ec0e2a45f0f869d46889d02405 # v6.2.0
        with:
          # The last one is python3.
          python-version: |
            3.14
            3.11
      - uses: actions/setup-node@6044e13b5dc448c55e2357c09f80417699197238 # v6.2.0
        with:
          node-version: 20
          package-manager-cache: false
      - run: scripts/release check
        if: github.ref_type == 'tag'
      - run: .ci/run
        env:
          MUG_PYTHON_314: python3.14

  publish:
    name: Build and publish
    needs: check
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write # To make the release and attach its files.
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: actions/setup-python@a309ff8b426b58ec0e2a45f0f869d46889d02405 # v6.2.0
        with:
          python-version: "3.11"
      - uses: actions/setup-node@6044e13b5dc448c55e2357c09f80417699197238 # v6.2.0
        with:
          node-version: 20
          package-manager-cache: false
      - run: scripts/release build
      - run: scripts/release publish
        env:
          GH_TOKEN: ${{ github.token }}
