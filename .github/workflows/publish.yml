name: Publish

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  publish:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: read
      # npm takes this token in place of a password, and signs the provenance with it.
      id-token: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          # Another job could have put anything into a cache, and this one can publish.
          package-manager-cache: false
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      # The first version is published by hand, because only a package that is on npm can trust a workflow.
      - name: Check whether npm needs this version
        id: npm
        run: |
          if versions=$(npm view robotsmith versions --json); then
            if [[ $versions == *"\"${GITHUB_REF_NAME#v}\""* ]]; then
              echo "::notice::$GITHUB_REF_NAME is on npm already, so there is nothing to publish."
            else
              echo "publish=true" >> "$GITHUB_OUTPUT"
            fi
          elif [[ $versions == *'"E404"'* ]]; then
            echo "::warning::Nothing was published. Publish the first version by hand, as CONTRIBUTING.md describes."
          else
            exit 1
          fi
      - if: steps.npm.outputs.publish
        run: npm ci
      - name: Name the repository, as provenance requires
        if: steps.npm.outputs.publish
        run: npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - if: steps.npm.outputs.publish
        run: npm publish --provenance --access public
