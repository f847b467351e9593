name: Test

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 4 1 * *" # monthly, at full size, and to notice when a dependency changes

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      CHROMIUM: google-chrome # the runner has it already
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v3
      - name: Let bubblewrap run
        # Ubuntu's AppArmor forbids it to ordinary users, and the tests of isolation would be skipped.
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - if: github.event_name != 'schedule'
        run: bash .ci/run
      - if: github.event_name == 'schedule'
        run: bash .ci/run test-all

  # What a learner runs. Grading and the builds need Linux, and are tested above.
  learner:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python -m pip install -e ".[course]" pytest uv
      - run: >-
          python -m pytest -q -m "slow or not slow"
          tests/lab tests/test_cli.py tests/test_streams.py tests/test_script.py
