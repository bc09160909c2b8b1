name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: npx -y deno@2.9.6 task test
      - name: Name the repository, which npm's trusted publishing demands
        run: npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: npx -y deno@2.9.6 task release
      - name: Hold the tag against the version
        run: test "$(dist/release/skill-composition-linux-x64 --version)" = "skill-composition ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: dist/release

  try:
    needs: build
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, file: skill-composition-linux-x64 }
          - { os: ubuntu-24.04-arm, file: skill-composition-linux-arm64 }
          - { os: macos-15-intel, file: skill-composition-macos-x64 }
          - { os: macos-latest, file: skill-composition-macos-arm64 }
          - { os: windows-latest, file: skill-composition-windows-x64.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      BINARY: dist/release/${{ matrix.file }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          name: release
          path: dist/release
      - run: chmod +x "$BINARY"
      - name: Try it in a slim container, with no Node or git, and read-only
        if: runner.os == 'Linux'
        run: >-
          docker run --rm --network none --read-only --tmpfs /tmp -v "$PWD:/repo:ro" -w /repo debian:stable-slim
          sh scripts/try_binary.sh "$BINARY"
      - name: Try it
        if: runner.os != 'Linux'
        run: sh scripts/try_binary.sh "$BINARY"
      - name: Try the npm package
        run: |
          npm install --global --ignore-scripts ./dist/release/*.tgz
          sh scripts/try_binary.sh skill-composition

  # npm comes first, so that a refusal there leaves nothing public. docs/contributing.md has how to set it up.
  npm:
    needs: try
    runs-on: ubuntu-latest
    permissions:
      id-token: write
    if: vars.NPM_TRUSTED_PUBLISHING == 'true'
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - uses: actions/setup-node@v6
        with:
          # Its npm knows trusted publishing.
          node-version: 24
      - name: Publish, unless an earlier run did
        run: test -n "$(npm view "skill-composition@${GITHUB_REF_NAME#v}" version)" || npm publish ./*.tgz

  publish:
    needs: [try, npm]
    if: ${{ !cancelled() && needs.try.result == 'success' && needs.npm.result != 'failure' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - run: sha256sum --check SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
