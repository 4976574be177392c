#!/usr/bin/env bash
exec node tests/tools/play/web/page/sound_buffer_test.js
