#!/usr/bin/env bash
# What a rollback of linked consoles costs in a browser.
source tools/dev/bench/support.sh

NODE_PATH=/usr/share/nodejs node tools/dev/bench/page/rollback.js "$work" tests/tools/machines/rom/link-busy.gba
