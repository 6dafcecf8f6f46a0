# Builds every download for a tag, and publishes them and the page. Started by hand, it builds them
# and publishes nothing. docs/developing/releasing.md has the settings that it needs.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tag:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - if: github.ref_type == 'tag'
        run: make check-tag TAG="$GITHUB_REF_NAME"

  ci:
    needs: tag
    uses: ./.github/workflows/ci.yml

  build:
    name: ${{ matrix.target }}
    needs: tag
    strategy:
      fail-fast: false
      matrix:
        include:
          # It has libctru 2.6.2. tools/package.sh names the licences of the same versions.
          - { target: dist-3ds, setup: runner-3ds, os: ubuntu-24.04, image: "devkitpro/devkitarm:20250728" }
          # Debian 12, since a program needs a glibc as new as the one that it was linked with.
          - { target: dist, setup: runner, os: ubuntu-24.04, image: "buildpack-deps:bookworm" }
          - { target: dist-windows, setup: runner, os: ubuntu-24.04, image: "buildpack-deps:bookworm" }
          - { target: dist-macos, setup: runner, os: macos-15, image: "" }
          - { target: dist-web, setup: runner, os: ubuntu-24.04, image: "" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.image }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: make ${{ matrix.setup }}
      - run: make ${{ matrix.target }}
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: part-${{ matrix.target }}
          path: dist/halocline*
          if-no-files-found: error
      - if: matrix.target == 'dist-web'
        uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          path: dist/web

  gather:
    needs: [build, ci]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: part-*
          merge-multiple: true
          path: dist
      - run: make dist-qr dist-sums
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: release
          path: dist
          if-no-files-found: error

  page:
    needs: gather
    if: github.event_name == 'push'
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    outputs:
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0

  # It waits for the page's address, but goes on without it if Pages is not set up.
  publish:
    needs: [gather, page]
    if: ${{ !cancelled() && github.event_name == 'push' && needs.gather.result == 'success' }}
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: release
          path: dist
      - run: make publish
        env:
          GH_TOKEN: ${{ github.token }}
          PAGE_URL: ${{ needs.page.result == 'success' && needs.page.outputs.url || '' }}
