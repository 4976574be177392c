# shellcheck shell=bash
# A small suite for the tests of the command line, which does not change when `init` does.

source tests/support/shell.sh
PATH=$PWD/tools/cli:$PATH
readonly runfiles=$PWD

# No configuration of the user's applies, and no repository above a test's folder is found.
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_CEILING_DIRECTORIES=$TEST_TMPDIR

commit() { git add --all && git -c user.name=test -c user.email=test commit --quiet --allow-empty --message change; }

# The starter's core, as game.toml.
own_core() { printf 'core = "%s"\n[keys]\ngravity = 0.25\n' "$runfiles/tools/cli/starter/libhop.so" >game.toml; }

suite() {
  printf '............\n............\n.1........G.\n############\n' >room.level
  printf 'model = "friction"\n' >tuning.toml
  printf 'level room.level\ntuning tuning.toml\n5 -\n1 A\n20 -\n' >jump.replay
  printf 'level room.level\ntuning tuning.toml\n60 RIGHT\n' >walk.replay
  exits 0 framelock bless .
}

# Changes whenever any file here is touched.
snapshot() { find . -type f -printf '%p %i %T@ %s\n' | sort; }
