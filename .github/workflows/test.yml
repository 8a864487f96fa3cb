name: Test and build

on: [push, pull_request]

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --component clippy,rustfmt
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os != 'Linux'
        run: cargo test --locked

  release:
    if: startsWith(github.ref, 'refs/tags/') || github.ref == 'refs/heads/main'
    needs: test
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal
      - run: cargo build --locked --release
      - run: for engine in c csharp godot; do bindings/build "$engine"; done
      - if: runner.os == 'Linux'
        run: bindings/build web
      - uses: actions/upload-artifact@v4
        with:
          name: editor-${{ runner.os }}
          path: |
            target/release/curtainfire
            target/release/curtainfire.exe
      - uses: actions/upload-artifact@v4
        with:
          name: bindings-${{ runner.os }}
          path: bindings/dist
          include-hidden-files: true
