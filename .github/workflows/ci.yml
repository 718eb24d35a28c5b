name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13", "3.14"]
    # Debian, because Ubuntu's chromium package is a snap.
    container: python:${{ matrix.python }}-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  laptop:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, macos-15-intel]
        python: ["3.11", "3.14"]
    defaults:
      run:
        working-directory: 我的 課程
    steps:
      - uses: actions/checkout@v4
        with:
          path: 我的 課程
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: pip install uv
      - run: uv run lecture copy my-course --lang zh-TW
      - run: uv run pytest -m "not (browser or posix)"
      - run: uv run lecture build site --pdf
