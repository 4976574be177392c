#!/usr/bin/env bash
# usage: sudo tools/package/check_bare_debian.sh [MIRROR]
# Proves the package and the README's commands on a bare Debian 12, as a user who is not root.
# It needs debootstrap, a .deb from `./dev package`, about 6 GB and the better part of an hour.
set -euo pipefail

root=$(readlink -f "$(dirname "$0")/../..")
# Its own mount and process namespaces take the mounts and Bazel's server with them when it ends.
if (($$ != 1)); then
  system=$(mktemp -d /var/tmp/framelock-bare.XXXXXX)
  trap 'rm -rf --one-file-system "$system"' EXIT
  debootstrap --variant=minbase --include=sudo,git bookworm "$system" "$@"
  unshare --mount --pid --fork "$0" "$system"
  exit
fi

system=$1
chmod 755 "$system"
mount --bind "$system" "$system"
mount -t proc proc "$system/proc"
mount --rbind /dev "$system/dev"
cp -r /etc/apt/apt.conf.d "$system/etc/apt"
cp /etc/hosts "$system/etc"
cp "$root"/dist/*.deb "$system/tmp/framelock.deb"
git -C "$root" bundle create "$system/tmp/framelock.bundle" HEAD
chroot "$system" useradd --create-home user
echo 'user ALL=(ALL) NOPASSWD: ALL' >"$system/etc/sudoers.d/user"

as_user() { chroot "$system" runuser --login user --command "bash -euxo pipefail -c \"\$(cat)\""; }

# What the three programs must do outside any checkout.
# shellcheck disable=SC2016
readonly try_programs='
  cd "$(mktemp -d)"
  framelock init game && framelock verify game
  framelock feel modern
  framelock-gba rom -o game.gba && framelock-gba verify game
  timeout --preserve-status 3 framelock-server --listen 127.0.0.1:0 | grep "listening on"'

echo '== A clone that only verifies needs no ARM toolchain'
as_user <<'SCRIPT'
git clone /tmp/framelock.bundle framelock && cd framelock
./dev run verify replays
if dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' | grep -E '^installed .*arm-none-eabi'; then exit 1; fi
SCRIPT

echo '== The package'
as_user <<SCRIPT
sudo apt-get install --yes --no-install-recommends /tmp/framelock.deb
$try_programs
sudo apt-get remove --yes framelock
SCRIPT

echo '== The tests, and an installation from the clone'
as_user <<SCRIPT
cd framelock
./dev test
./dev install ~/.local
PATH=~/.local/bin:\$PATH
$try_programs
SCRIPT
echo 'all is well on a bare Debian 12'
