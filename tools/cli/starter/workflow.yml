# Verifies every replay in this repository. GitHub reads workflows only at a repository's top.
name: framelock

on: [push, pull_request]

permissions:
  contents: read

env:
  # Where framelock is cloned from, and which commit. Change the commit to upgrade.
  FRAMELOCK_URL: @URL@
  FRAMELOCK_REVISION: @REVISION@
  # The Debian packages that your game needs, to build and to run.
  GAME_PACKAGES: @PACKAGES@

defaults:
  run:
    shell: bash

jobs:
  verify:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install packages
        run: |
          apt-get update
          xargs apt-get install --yes --no-install-recommends ca-certificates git <<<"$GAME_PACKAGES"
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
      - id: cache
        uses: actions/cache/restore@v5
        with:
          path: /opt/framelock
          key: framelock-${{ runner.arch }}-${{ env.FRAMELOCK_REVISION }}
      - name: Build framelock
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          : "${FRAMELOCK_URL:?set it at the top of this workflow}"
          cd "$(mktemp -d)"
          git init --quiet
          git fetch --depth 1 -- "$FRAMELOCK_URL" "$FRAMELOCK_REVISION"
          git checkout --quiet FETCH_HEAD
          ./dev install /opt/framelock framelock
      # Saved at once, so that a run whose replays fail fills the cache too.
      - uses: actions/cache/save@v5
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          path: /opt/framelock
          key: ${{ steps.cache.outputs.cache-primary-key }}
@BUILD@      - name: Verify replays
        run: /opt/framelock/bin/framelock verify . --strict --junit framelock.xml --report framelock.html
@COVERAGE@      # A pull request is checked out as a merge, whose first parent is the branch that it is for.
      - name: Review the pull request
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        run: |
          git config --global --add safe.directory "$PWD"
          /opt/framelock/bin/framelock review . --base HEAD^1 --markdown review.md --report review.html
          cat review.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: framelock
          path: |
            framelock.xml
            framelock.html
            review.html
            coverage.html
