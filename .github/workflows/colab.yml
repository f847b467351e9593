name: Publish the Colab edition

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: write

concurrency: colab

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: make colab REPO="$GITHUB_REPOSITORY"
      - name: Replace the colab branch
        # One commit with no parent, so that old editions do not pile up in every clone.
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "github-actions[bot]@users.noreply.github.com"
          git add --force build/colab
          commit=$(git commit-tree "$(git write-tree --prefix=build/colab/)" -m "Build from $GITHUB_SHA")
          git push --force origin "$commit:refs/heads/colab"
