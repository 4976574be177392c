# shellcheck shell=bash
# A small suite for the tests of the command line, which does not change when `init` does.

source tests/support/shell.sh
PATH=$PWD/tools/cli:$PATH

suite() {
  printf '............\n............\n.1........G.\n############\n' >room.level
  printf 'model = "friction"\n' >tuning.toml
  printf 'level room.level\ntuning tuning.toml\n5 -\n1 A\n20 -\n' >jump.replay
  printf 'level room.level\ntuning tuning.toml\n60 RIGHT\n' >walk.replay
  exits 0 framelock bless .
}

# Changes whenever any file here is touched.
snapshot() { find . -type f -printf '%p %i %T@ %s\n' | sort; }
