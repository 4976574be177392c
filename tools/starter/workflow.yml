# Verifies every replay in this repository. GitHub reads workflows only at a repository's top.
# Set the Actions variable FRAMELOCK_URL to the git URL of framelock, and FRAMELOCK_REF to the
# tag or branch that your game is built with.
name: framelock

on: [push, pull_request]

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install framelock
        env:
          URL: ${{ vars.FRAMELOCK_URL }}
          REF: ${{ vars.FRAMELOCK_REF || 'main' }}
        run: |
          : "${URL:?set the Actions variable FRAMELOCK_URL}"
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates git
          git clone --depth 1 --branch "$REF" "$URL" /opt/framelock
          /opt/framelock/dev install /usr/local framelock
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - name: Verify replays
        run: framelock verify . --junit framelock.xml --report framelock.html
      # A pull request is checked out as a merge, whose first parent is the branch that it is for.
      - name: Review the pull request
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        run: |
          git config --global --add safe.directory "$PWD"
          framelock review . --base HEAD^1 --markdown review.md --report review.html
          cat review.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: framelock
          path: |
            framelock.xml
            framelock.html
            review.html
