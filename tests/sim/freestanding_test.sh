#!/usr/bin/env bash
# The core, as built for the GBA, has no variable and calls nothing but integer and memory helpers.
set -euo pipefail

symbols=$(arm-none-eabi-nm --demangle "$1")
grep -q ' T framelock::sim::tick' <<<"$symbols"

allowed='framelock::sim::|mem(cpy|set|cmp|move|chr)$|__aeabi_(u?idiv|u?idivmod|u?ldivmod|lmul)$|__gnu_thumb1_case'
if grep -E ' [BbDdCc] ' <<<"$symbols" || grep ' U ' <<<"$symbols" | grep -vE " U ($allowed)"; then
  echo "the symbols above do not belong in the core" >&2
  exit 1
fi
