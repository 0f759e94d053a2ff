# Builds the app on each kind of computer, tries it there, and for a version's tag drafts a release with the packages.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        # A package runs on the system that built it, and on later ones.
        system: [ubuntu-22.04, windows-2022, macos-14, macos-15-intel]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - if: runner.os == 'Windows'
        run: |
          choco install nsis --no-progress -y
          Add-Content $env:GITHUB_PATH "${env:ProgramFiles(x86)}\NSIS"
      - run: python tools/app/build.py
      - run: python tools/app/smoke_test.py
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/deckprint-*

  release:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" deckprint-*
        env:
          GH_TOKEN: ${{ github.token }}
