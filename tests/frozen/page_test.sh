#!/usr/bin/env bash
set -euo pipefail

# Only Debian's own node looks in that folder unasked.
NODE_PATH=/usr/share/nodejs exec node tests/frozen/page_test.js
