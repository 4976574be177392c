#!/usr/bin/env bash
# The HTML report, in real browsers.
set -euo pipefail
unset GITHUB_ACTIONS
[[ -z ${TEST_SHARD_STATUS_FILE:-} ]] || touch "$TEST_SHARD_STATUS_FILE"

# Only Debian's own node looks in that folder unasked.
PATH=$PWD/tools/cli:$PATH NODE_PATH=/usr/share/nodejs exec node tests/tools/verify/report/html/page_test.js
