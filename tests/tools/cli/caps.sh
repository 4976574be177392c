# shellcheck shell=bash
# For the tests of limits, which run in too little memory and time to hold what is refused.

source tests/tools/cli/suite.sh

# within MEGABYTES ARG...
within() (
  ulimit -v $(($1 * 1024)) -t 60
  exec framelock "${@:2}"
)

# refused MESSAGE ARG...
refused() {
  exits 2 within 128 "${@:2}"
  complains "$1"
}

# repeated TEXT BYTES
repeated() { head -c "$2" < <(yes -- "$1" | tr -d '\n'); }

# lines TEXT COUNT
lines() { head -n "$2" < <(yes -- "$1"); }
