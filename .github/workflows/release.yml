# Builds all that users install. A tag like v0.2.0 also gathers it into a draft release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  system:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest image, so that the command needs no newer glibc.
          - { name: linux-x86_64, runner: ubuntu-22.04, binary: landbridge }
          - { name: linux-arm64, runner: ubuntu-22.04-arm, binary: landbridge }
          - { name: macos-arm64, runner: macos-15, binary: landbridge }
          - { name: macos-x86_64, runner: macos-15-intel, binary: landbridge }
          # With its own C runtime, so that it needs no redistributable.
          - { name: windows-x86_64, runner: windows-2022, binary: landbridge.exe, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: ${{ matrix.name }}
      BINARY: target/release/${{ matrix.binary }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup default stable && rustup update stable
      - name: Build the command
        run: cargo build --locked --release --package landbridge-cli
        env:
          RUSTFLAGS: ${{ matrix.flags }}
      - name: Build the abi3 wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --locked --release --out dist --target-dir target/wheel
          manylinux: "2_28"
      - name: Check the tutorial's cost, from the command and from the wheel
        run: |
          python -m pip install dist/*.whl
          plan=(bridge examples/valley.tif --gis --land 1 --min-patch 20ha --width 90m --budget 250000)
          plan+=(--cost-table examples/valley_planting.csv)
          "$BINARY" "${plan[@]}" | grep '^spends 233,800 '
          python -m landbridge "${plan[@]}" | grep '^spends 233,800 '
      - name: Pack the command and the QGIS plugin
        run: |
          mkdir -p upload
          cp dist/*.whl upload
          python -m zipfile --create "upload/landbridge-$NAME.zip" "$BINARY" LICENSE-*
          scripts/qgis-plugin "$BINARY"
          cp target/landbridge-qgis.zip "upload/landbridge-qgis-$NAME.zip"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: upload

  any-system:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup default stable && rustup update stable
      - run: scripts/playground
      - run: scripts/packages
      - name: Gather the playground, the sdist and the R package
        run: |
          mkdir upload
          cp target/playground/index.html upload/landbridge-playground.html
          cp target/sdist/*.tar.gz upload
          tar --create --gzip --file upload/landbridge-r.tar.gz --transform 's/^r/landbridge/' r
      - uses: actions/upload-artifact@v4
        with:
          name: any-system
          path: upload

  draft:
    if: github.ref_type == 'tag'
    needs: [system, any-system]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: upload
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" upload/* --draft --repo "$GITHUB_REPOSITORY" --title "$GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
