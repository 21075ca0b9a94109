# Builds geostep for people without Rust. A run by hand only leaves the archives with the run.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions: {}

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        include:
          # With musl the binary is static, so the age of a distribution's glibc does not matter.
          - { platform: linux-x86_64, runner: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { platform: macos-apple-silicon, runner: macos-latest, target: aarch64-apple-darwin }
          - { platform: macos-intel, runner: macos-15-intel, target: x86_64-apple-darwin }
          - { platform: windows-x86_64, runner: windows-latest, target: x86_64-pc-windows-msvc }
    env:
      TARGET: ${{ matrix.target }}
      NAME: geostep-${{ matrix.platform }}
      # Otherwise it would need the Visual C++ runtime, which Windows does not come with.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      # Lessons and starters are embedded as they are checked out.
      - name: Keep the line ends
        run: git config --global core.autocrlf false

      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET" --no-self-update
          rustup default stable

      - name: Compare the tag with the version
        if: github.ref_type == 'tag'
        run: |
          version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "The tag is $GITHUB_REF_NAME, but Cargo.toml has version $version." >&2
            exit 1
          fi

      - name: Build
        run: cargo build --release --locked --target "$TARGET"

      - name: Pack
        run: |
          mkdir "$NAME" dist
          cp -R README.md LICENSE docs "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/geostep.exe" "$NAME"
            7z a "dist/$NAME.zip" "$NAME"
          else
            cp "target/$TARGET/release/geostep" "$NAME"
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi

      # As a student has it: unpacked, and away from the checkout's lessons and scenes.
      - name: Try the archive
        run: |
          elsewhere=$(mktemp -d)
          cp dist/* "$elsewhere"
          cd "$elsewhere"
          if [ "$RUNNER_OS" = Windows ]; then 7z x "$NAME.zip"; else tar -xzf "$NAME.tar.gz"; fi
          export GEOSTEP_HOME=progress
          geostep=./$NAME/geostep

          "$geostep" --version
          "$geostep" list > list.txt
          grep segments list.txt
          "$geostep" solve face
          "$geostep" solve face --json > face.json
          grep -E '"alpha": ?0\.75,' face.json
          "$geostep" new lesson mine.ron
          "$geostep" check mine.ron
          "$geostep" export course -o site
          test -s site/index.html
          printf '\nq\n' | "$geostep" learn segments --plain
          test -s progress/progress.json

      - uses: actions/upload-artifact@v6
        with:
          name: ${{ env.NAME }}
          path: dist/*
          if-no-files-found: error

  # The only job that may write, and it runs none of the project's code.
  release:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true

      - name: Write the checksums
        run: sha256sum geostep-* > SHA256SUMS

      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release create "$GITHUB_REF_NAME" geostep-* SHA256SUMS \
            --draft --verify-tag --title "geostep ${GITHUB_REF_NAME#v}" --generate-notes
