#!/usr/bin/env bash
# The page that plays: its size, the time from an invite to the lobby, and gaps in its sound.
source tools/dev/bench/support.sh

NODE_PATH=/usr/share/nodejs node tools/dev/bench/page/page.js "$work"
