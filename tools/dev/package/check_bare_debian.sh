#!/usr/bin/env bash
# usage: sudo tools/dev/package/check_bare_debian.sh bookworm|trixie [MIRROR]
# Proves the packages and the README's commands on a bare Debian, as a user who is not root.
# It needs debootstrap, what `./dev package` wrote, about 6 GB and half an hour.
# shellcheck disable=SC2016
set -euo pipefail

root=$(readlink -f "$(dirname "$0")/../../..")
# Its own mount and process namespaces take the mounts and Bazel's server with them when it ends.
if (($$ != 1)); then
  suite=${1:?name the release: bookworm or trixie}
  system=$(mktemp -d /var/tmp/framelock-bare.XXXXXX)
  trap 'rm -rf --one-file-system "$system"' EXIT
  debootstrap --variant=minbase --include=sudo,git "$suite" "$system" "${@:2}"
  unshare --mount --pid --fork "$0" "$system"
  echo "all is well on a bare $suite"
  exit
fi

system=$1
chmod 755 "$system"
mount --bind "$system" "$system"
mount -t proc proc "$system/proc"
mount --rbind /dev "$system/dev"
cp -r /etc/apt/apt.conf.d "$system/etc/apt"
cp /etc/hosts "$system/etc"
cp "$root"/dist/*.tar.gz "$system/tmp/framelock.tar.gz"
git -C "$root" bundle create "$system/tmp/framelock.bundle" HEAD
chroot "$system" useradd --create-home user
echo 'user ALL=(ALL) NOPASSWD: ALL' >"$system/etc/sudoers.d/user"

as_user() { chroot "$system" runuser --login user --command "bash -euxo pipefail -c \"\$(cat)\""; }

readonly install='sudo apt-get install --yes --no-install-recommends'

# What needs neither the emulator nor a window, outside any checkout.
readonly try_harness='
  cd "$(mktemp -d)"
  framelock init game && framelock verify game
  framelock feel modern
  framelock init core --core
  make -C core
  framelock verify core
  framelock init program --program
  framelock verify program
  timeout --preserve-status 3 framelock-server --listen 127.0.0.1:0 | grep "listening on"'

readonly try_all=$try_harness'
  framelock-gba rom -o game.gba
  framelock-gba verify game core
  framelock init rom --rom core/build/hop.elf
  sed --in-place "/^\[watch\]/a x = \"state.heroes[0].x\"" rom/game.toml
  framelock bless rom
  framelock verify rom --strict'

echo '== The tarball needs no library, even for a ROM'
as_user <<SCRIPT
tar --extract --file /tmp/framelock.tar.gz --strip-components 1 --one-top-level=unpacked
PATH=~/unpacked/bin:\$PATH
framelock init first && framelock verify first --report first.html
$install gcc libc6-dev make python3
$try_harness
printf '\xfe\xff\xff\xea%174s\x96%333s' >idle.gba
printf 'rom = "idle.gba"\ntick = "frame"\n[watch]\nmark = { address = 0x080000B2, type = "u8" }\n' >idle.toml
printf 'game idle.toml\n1 A\n' >idle.replay
framelock run idle.replay | grep '^1,1,A,150'
SCRIPT

echo '== A clone that only verifies needs no ARM toolchain'
as_user <<'SCRIPT'
git clone /tmp/framelock.bundle framelock && cd framelock
./dev run verify replays
if dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' | grep -E '^installed .*arm-none-eabi'; then exit 1; fi
SCRIPT

echo '== An installation from the clone'
as_user <<SCRIPT
framelock/dev install ~/installed
PATH=~/installed/bin:\$PATH
$try_all
SCRIPT

echo '== The package that this system builds'
as_user <<SCRIPT
framelock/dev package
$install ./framelock/dist/*.deb
$try_all
sudo apt-get remove --yes framelock
SCRIPT

echo '== The tests'
as_user <<<'framelock/dev test --keep_going'
