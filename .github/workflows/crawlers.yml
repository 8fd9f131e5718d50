name: Crawlers

# Fails when ai.robots.txt has a name that we haven't reviewed. CONTRIBUTING.md says what to do then.
on:
  schedule:
    - cron: "17 6 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci
      - run: curl --fail --location --output "$RUNNER_TEMP/robots.json" https://raw.githubusercontent.com/ai-robots-txt/ai.robots.txt/main/robots.json
      - run: node scripts/missing-crawlers.js "$RUNNER_TEMP/robots.json"
