name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # The binary needs the glibc that it was linked with, or a newer one. A container keeps
          # that at 2.31 while GitHub retires its older runners.
          - { system: ubuntu-latest, target: x86_64-unknown-linux-gnu, container: "rust:1-bullseye" }
          - { system: windows-latest, target: x86_64-pc-windows-msvc }
          - { system: macos-latest, target: aarch64-apple-darwin }
          - { system: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update && rustup default stable && rustup target add "$TARGET"
      - run: cargo build --locked --release -p tools --target "$TARGET"
      - name: Pack the binary with its licences
        run: |
          mkdir packed
          cp LICENSE-APACHE LICENSE-MIT packed
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/spar.exe" packed
            7z a "spar-$TARGET.zip" ./packed/*
          else
            cp "target/$TARGET/release/spar" packed
            tar -czf "spar-$TARGET.tar.gz" -C packed .
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: spar-*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" spar-* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
