#!/usr/bin/env bash
# usage: bare_debian_steps.sh STEP
# These are what a user types on the systems of check_bare_debian.sh. They share the folder /srv.
set -euxo pipefail

# shellcheck source=tools/dev/package/try_programs.sh
source /srv/try_programs.sh

install_packages() {
  sudo apt-get update
  sudo apt-get install --yes --no-install-recommends "$@"
}

first_command() {
  git clone file:///srv/framelock.git
  cd framelock
  ./dev run verify replays
  if command -v arm-none-eabi-gcc emcc; then fail "verifying installed a cross compiler"; fi
}

second_command() { cd framelock && ./dev test; }

installed_from_clone() {
  framelock/dev install ~/installed
  PATH=~/installed/bin:$PATH
  make_samples ~/framelock /srv/samples
  try_starters
  try_everything /srv/samples
}

make_package() {
  framelock/dev package
  cp framelock/dist/*.deb /srv/framelock.deb
}

tarball_alone() {
  tar --extract --file /srv/framelock.tar.gz --strip-components 1 --one-top-level=unpacked
  PATH=~/unpacked/bin:$PATH
  try_bare_rom /srv/samples
  try_server
}

tarball_with_libdw() {
  install_packages libdw1
  PATH=~/unpacked/bin:$PATH
  try_goldens /srv/samples
  try_failure /srv/samples
}

installed_package() {
  install_packages /srv/framelock.deb
  try_everything /srv/samples
  sudo apt-get remove --yes framelock
}

"$1"
