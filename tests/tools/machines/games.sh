# shellcheck shell=bash
# Small games for the tests of cores and programs, and checks of what they print.

source tests/support/shell.sh
PATH=$PWD/tools/cli:$PATH
readonly root=$PWD

# build_counter [SED_SCRIPT [CC_ARG...]]: counter.c as libcounter.so, after an edit.
build_counter() {
  sed -e "${1:-}" "$root/tests/tools/machines/counter.c" >counter.c
  [[ -z ${1:-} ]] || ! cmp -s counter.c "$root/tests/tools/machines/counter.c" || fail "$1 edits nothing"
  cc -std=c99 -g -shared -fPIC -I"$root/sim/core" "${@:2}" -o libcounter.so counter.c
}

counter() {
  build_counter "$@"
  echo 'core = "libcounter.so"' >game.toml
}

# program SH_SCRIPT [TOML_LINE...]
program() {
  printf '%s\n' "$1" >game.sh
  printf '%s\n' 'program = ["sh", "game.sh"]' "${@:2}" >game.toml
}

# replay NAME LINE...: of game.toml.
replay() { printf '%s\n' 'game game.toml' "${@:2}" >"$1.replay"; }

# column NAME: its values in the trace that was just printed, on one line.
column() {
  output | awk -F, -v name="$1" '/^#/ { next }
    !place { for (i = 1; i <= NF; ++i) if ($i == name) place = i; next }
    { printf "%s%s", gap, $place; gap = " " }'
}

# says TEXT: on either stream.
says() { grep -qF -- "$1" "$streams/out" "$streams/err" || fail "it never says: $1"; }
never_says() { ! grep -qF -- "$1" "$streams/out" "$streams/err" || fail "it says: $1"; }

goldens() { find . -name '*.golden.csv' -printf '%p %i %T@ %s\n' | sort; }

# A replay of the built-in physics, whose result must stand whatever another's game does.
bystander() {
  printf '.1.\n###\n' >room.level
  printf 'level room.level\ntuning friction\n3 A\n' >bystander.replay
}

# spoils_nothing CODE TEXT...: verify and bless both end so, and say all of that, for one bad replay
# beside the bystander. No golden changes, and the results are still written.
spoils_nothing() {
  local before text
  before=$(goldens)
  exits "$1" framelock verify . --junit results.xml --json results.json
  for text in "${@:2}"; do says "$text"; done
  same "$(jq -c '[.replays[] | select(.path == "bystander.replay").result]' results.json)" '["passed"]'
  same "$(xmllint --xpath 'count(//testcase[failure or error])' results.xml)" 1
  exits "$1" framelock bless .
  same "$(goldens)" "$before"
}
