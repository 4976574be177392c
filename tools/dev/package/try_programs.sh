# shellcheck shell=bash
# These try the programs on the PATH as a new user would, each in a new folder outside any checkout.
set -euo pipefail

fail() { echo "$*" >&2 && exit 1; }

enter_copy_of() { cd "$(mktemp -d)" && cp -a "$1/." .; }

# make_samples CHECKOUT OUT. It builds the starter's ROM before and after an edit that breaks the
# jump, and blesses the first, so that systems with no compiler can try them.
make_samples() (
  mkdir "$2"
  cd "$2"
  cp -r "$1/replays" "$1/tests/frozen/v3/games" .
  framelock init hop --core
  cd hop
  make
  framelock init blessed --rom build/hop.elf
  framelock watches blessed/game.toml --moved blessed/walk.replay --write
  framelock bless blessed
  cp build/hop.elf old.elf
  sed --in-place 's/A) && hero->on_ground/A) \&\& !hero->on_ground/' hop.c
  make
  mv build/hop.elf broken.elf
  mv build/hop.gba ../alone.gba
  cp old.elf build/hop.elf
)

try_starters() (
  cd "$(mktemp -d)"
  framelock init built_in
  framelock init core --core
  framelock init program --program
  make -C core
  framelock verify . --strict --report report.html
  framelock-gba verify built_in core
)

# These goldens were blessed by other builds of framelock.
try_goldens() (
  enter_copy_of "$1"
  framelock verify --strict replays games/hopper.replay hop/blessed
)

try_bare_rom() (
  enter_copy_of "$1"
  framelock verify replays
  framelock init tests --rom alone.gba
  framelock bless tests
  [[ -s tests/walk.golden.png ]]
  framelock verify tests --strict
)

try_failure() (
  enter_copy_of "$1/hop"
  framelock init tests --rom build/hop.elf
  framelock watches tests/game.toml --moved tests/walk.replay --write
  framelock bless tests
  cmp {tests,blessed}/walk.golden.png
  framelock verify tests --strict
  cp broken.elf build/hop.elf
  if framelock verify tests >failure; then fail "the broken jump passed"; fi
  grep 'written hero.vy by .*hop.c:[0-9]' failure
  framelock why tests/walk.replay --against old.elf >answer
  grep "hop.c:$(grep -n 'A) && !hero->on_ground' hop.c | cut -d : -f 1) in steer" answer
)

# get PORT PATH. A bare system has no curl.
get() {
  exec 3<>"/dev/tcp/127.0.0.1/$1"
  printf 'GET %s HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n' "$2" >&3
  cat <&3
}

try_server() (
  cd "$(mktemp -d)"
  exec 4< <(exec timeout 60 framelock-server --listen 127.0.0.1:0 --state state)
  local server=$! listening
  read -r listening <&4
  get "${listening##*:}" / >page
  get "${listening##*:}" /framelock.wasm >module
  kill "$server"
  grep --ignore-case '<!doctype html>' page
  grep --text --ignore-case '^content-type: application/wasm' module
)

try_site() (
  enter_copy_of "$1/hop"
  framelock-gba rom -o own.gba
  framelock-gba web -o site --game blessed/game.toml
  [[ -s site/index.html && -s site/framelock.wasm && -s site/game.bin ]]
)

try_everything() {
  try_goldens "$1"
  try_bare_rom "$1"
  try_failure "$1"
  try_server
  try_site "$1"
}
