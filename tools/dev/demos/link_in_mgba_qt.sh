#!/usr/bin/env bash
# Links four windows of stock mgba-qt on a virtual screen, races them with real key presses, and
# checks that every console saved the same game. It needs mgba-qt, xvfb, xdotool and imagemagick.
# usage: bazel run //tools/dev/demos:link_in_mgba_qt -- [SCREENSHOT.png]
set -euo pipefail

readonly gba=$PWD/tools/cli/gba/framelock-gba framelock=$PWD/tools/cli/framelock players=4
screenshot=$(cd "${BUILD_WORKING_DIRECTORY:-.}" && realpath "${1:-mgba-qt.png}")
work=$(mktemp -d)
trap 'jobs -p | xargs --no-run-if-empty kill 2>/dev/null; wait; rm -rf "$work"' EXIT
cd "$work"
export HOME=$work XDG_CONFIG_HOME=$work XDG_RUNTIME_DIR=$work PATH=$PATH:/usr/games
export QT_QPA_PLATFORM=xcb SDL_AUDIODRIVER=dummy

eventually() {
  local deadline=$((SECONDS + 120))
  until "$@"; do
    ((SECONDS < deadline)) || { import -window root "$screenshot"; echo "gave up on: $*" >&2; exit 1; }
    sleep 0.2
  done
}

count_windows() {
  mapfile -t found < <(xdotool search --onlyvisible --name "$1" 2>/dev/null | sort -n)
  ((${#found[@]} == $2))
}

press() { xdotool windowfocus --sync "$1" sleep 0.3 keydown "$2" sleep 0.4 keyup "$2" sleep 0.6; }

# press_until WINDOW KEY COMMAND...: a busy mgba-qt misses some presses.
press_until() { eventually press_unless "$@"; }
press_unless() { "${@:3}" || { press "$1" "$2" && "${@:3}"; }; }

# By whether the pixel where the menu's arrow would be is bright.
points_at_link() {
  (($(import -window "$1" -crop 1x1+53+241 -format '%[fx:r > 0.6]' info:)))
}
has_left_menu() { ! points_at_link "$1"; }

set_up() {
  printf '............\n............\n.1.2.3.4...G\n############\n' >sprint.level
  mkdir mgba
  printf '[shortcutKey]\nmultiWindow=F9\n[General]\ndisplayDriver=0\n' >mgba/qt.ini
  # With no sound card or real display, waiting for either freezes some of the windows.
  printf '[ports.qt]\naudioSync=0\nvideoSync=0\n' >mgba/config.ini
  Xvfb -displayfd 3 -screen 0 980x720x24 -nolisten tcp 3>display &
  eventually test -s display
  DISPLAY=:$(<display)
  export DISPLAY
  mgba-qt >log 2>&1 &
}

# mGBA links only those windows that are open before their ROMs are loaded.
open_windows() {
  for ((count = 1; count < players; ++count)); do
    eventually count_windows '^mGBA' $count
    press "${found[0]}" F9
  done
  eventually count_windows '^mGBA' $players
  windows=("${found[@]}")
  for seat in "${!windows[@]}"; do
    xdotool windowmove "${windows[seat]}" $((seat % 2 * 490)) $((seat < 2 ? 0 : 360))
    "$gba" rom --level sprint.level --tuning momentum -o "p$seat.gba" >/dev/null
    xdotool windowfocus --sync "${windows[seat]}" sleep 0.3 key ctrl+o
    eventually count_windows '^Select ROM' 1
    xdotool windowfocus --sync "${found[0]}" sleep 0.5 type "$work/p$seat.gba"
    xdotool key Return
    eventually count_windows 'FRAMELOCK' $((seat + 1))
  done
}

# Whether this console's save holds a win for so many players. Its hashes must match the host's.
saved_wins() {
  local saves=(p0.sav p1.sa2 p2.sa3 p3.sa4)
  "$framelock" import "${saves[$1]}" --level sprint.level --tuning momentum -o "p$1.replay" &>/dev/null &&
    (($(grep -c 'status == won' "p$1.replay") >= $2))
}

race() {
  # The parent comes last, for mgba-qt may freeze when a console joins during traffic.
  for window in "${windows[@]:1}" "${windows[0]}"; do
    press_until "$window" Up points_at_link "$window"
    press_until "$window" x has_left_menu "$window"
  done
  press_until "${windows[0]}" Return saved_wins 0 0
  for seat in "${!windows[@]}"; do
    xdotool windowfocus --sync "${windows[seat]}" sleep 0.3 keydown Right
    eventually saved_wins 0 $((seat + 1))
    xdotool keyup Right
  done
  import -window root "$screenshot"
}

compare_saves() {
  for seat in "${!windows[@]}"; do
    eventually saved_wins "$seat" $players
    # The saves reach the disk at different times, so they are compared up to the last win.
    "$framelock" run "p$seat.replay" >trace.csv
    awk -F , '/^[0-9]/ { print } /,won,/ && !won[$2]++ && ++wins == 4 { exit }' trace.csv >"p$seat.csv"
    cmp p0.csv "p$seat.csv"
  done
}

set_up
open_windows
race
compare_saves
echo "$(mgba-qt --version): $players consoles agree on $(tail -n 1 p0.csv | cut -d , -f 1) frames; see $screenshot"
