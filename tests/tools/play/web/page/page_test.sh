#!/usr/bin/env bash
# The page that plays, in real browsers.
set -euo pipefail
[[ -z ${TEST_SHARD_STATUS_FILE:-} ]] || touch "$TEST_SHARD_STATUS_FILE"

# Only Debian's own node looks in that folder unasked.
NODE_PATH=/usr/share/nodejs exec node tests/tools/play/web/page/page_test.js
