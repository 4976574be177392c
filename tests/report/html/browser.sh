# shellcheck shell=bash
# Drives a page in headless Chromium. Source it from the root of the runfiles.

readonly browser_script=$PWD/tests/report/html/browser.js

# browse PAGE STEPS: runs the JavaScript STEPS in the page, with the functions of browser.js, and
# prints what they `say`.
browse() {
  local profile as_root=()
  profile=$(mktemp -d)
  ((EUID != 0)) || as_root=(--no-sandbox)
  {
    cat "$1"
    printf '<script>%s\nperform(async () => { %s });</script>' "$(cat "$browser_script")" "$2"
  } >"$profile/driven.html"
  HOME=$profile chromium --headless --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync "${as_root[@]}" \
    --user-data-dir="$profile" --window-size=1400,900 --dump-dom "file://$profile/driven.html" \
    2>"$profile/log" | sed -n 's/.*data-said="\([^"]*\)".*/\1/p' | base64 --decode ||
    cat "$profile/log" >&2
  rm -rf "$profile"
}
