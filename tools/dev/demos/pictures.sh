#!/usr/bin/env bash
# Takes every picture of the manual again. It needs imagemagick, and the packages of ./dev test.
# usage: bazel run //tools/dev/demos:pictures
source tools/dev/bench/support.sh

readonly images=$BUILD_WORKSPACE_DIRECTORY/docs/images race=$PWD/replays/players/derby-race.replay

# These are the games of docs/tutorial.md and docs/debugging.md.
write_pages() (
  cd "$work"
  framelock init game
  cd game
  sed --in-place 's/^gravity = .*/gravity = 0.1/; s/^jump_speed = .*/jump_speed = 3/' tuning.toml
  if framelock verify . --report ../report.html; then exit 1; fi
  framelock init ../hop --core
  cd ../hop
  make
  framelock init tests --rom build/hop.elf
  framelock watches tests/game.toml --moved tests/walk.replay --write
  framelock bless tests
  framelock coverage tests --report ../coverage.html
  framelock profile tests --report ../profile.html
  sed --in-place 's/A) && hero->on_ground/A) \&\& !hero->on_ground/' hop.c
  make
  if framelock verify tests --report ../failure.html; then exit 1; fi
)

photograph_window() {
  SDL_AUDIODRIVER=dummy framelock-gba play --replay "$1" --at 0:02 &
  local window
  window=$(timeout 60 xdotool search --sync --onlyvisible --name framelock)
  sleep 2
  import -window "$window" "$2"
  kill $!
}

write_pages >/dev/null
NODE_PATH=/usr/share/nodejs node tools/dev/demos/pictures.js "$work" "$images"
xvfb-run --auto-servernum --server-args='-screen 0 1280x1024x24' \
  bash -ec "$(declare -f photograph_window); photograph_window \"\$@\"" - "$race" "$images/link.png"
mogrify -strip -define png:compression-level=9 "$images"/*.png
tools/dev/demos/film "$race" "$images/race.gif"
