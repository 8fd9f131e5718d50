name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's Chromium and web servers.
    container: node:20-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: Keep Node 24 for the newest frameworks
        run: echo "NODE_24=$(command -v node)" >> "$GITHUB_ENV"
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - run: npm install --global npm@11
      - name: Let the test of an install from git read the checkout
        run: git config --global --add safe.directory '*'
      - run: bash .ci/run

  # The tests that start servers need a POSIX shell, so Windows runs the rest, and builds the three sample sites.
  windows:
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci
      - run: npm run typecheck
      - run: npm run test:unit
      - run: npm run demo
