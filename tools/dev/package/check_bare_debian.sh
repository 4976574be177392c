#!/usr/bin/env bash
# usage: sudo tools/dev/package/check_bare_debian.sh bookworm|trixie [MIRROR]
# Tries the README's commands and each way to install on a bare Debian, as a user who is not root.
# It needs debootstrap, the tarball that `./dev package` wrote on Debian 12, 9 GB and half an hour.
set -euo pipefail

root=$(readlink -f "$(dirname "$0")/../../..")
suite=${1:?name the release: bookworm or trixie}
tarballs=("$root"/dist/*.tar.gz)
[[ -f ${tarballs[0]} && ${#tarballs[@]} == 1 ]] ||
  { echo "dist/ must hold one tarball, from ./dev package" >&2 && exit 2; }
work=$(mktemp -d /var/tmp/framelock-bare.XXXXXX)
failures=()

# Every system sees this folder as /srv.
share() {
  mkdir --mode 777 "$work/srv"
  cp "${tarballs[0]}" "$work/srv/framelock.tar.gz"
  cp "$root"/tools/dev/package/{bare_debian_steps,try_programs}.sh "$work/srv"
  git clone --quiet --bare --no-local "$root" "$work/srv/framelock.git"
  chown --recursive 1000 "$work/srv"
}

# The builder gets what ./dev installs. The others never have a compiler or its libraries.
make_systems() {
  local system=$work/builder
  debootstrap --variant=minbase --include=sudo,git "$suite" "$system" "$@" >"$work/debootstrap.log"
  # Debian's installer and images add the security suite, which has the Firefox that the tests need.
  sed --in-place "p; s/ $suite main/-security $suite-security main/" "$system/etc/apt/sources.list"
  cp -r /etc/apt/apt.conf.d "$system/etc/apt"
  cp /etc/hosts "$system/etc"
  chroot "$system" useradd --create-home --shell /bin/bash --uid 1000 user
  echo 'user ALL=(ALL) NOPASSWD: ALL' >"$system/etc/sudoers.d/user"
  cp -a "$system" "$work/tarball"
  cp -a "$system" "$work/package"
}

# A chroot would forbid the user namespaces that Bazel's and the browsers' sandboxes need.
enter() {
  mount --bind "$1" "$1"
  cd "$1"
  mount -t proc proc proc
  mount --rbind /dev dev
  mount --rbind /sys sys
  mount --bind ../srv srv
  pivot_root . mnt
  umount --lazy mnt
  runuser --login user --command "/srv/bare_debian_steps.sh $2"
}

# step SYSTEM NAME. Its own namespaces take the mounts and Bazel's server with them when it ends.
step() {
  local start=$SECONDS result=passed
  unshare --mount --pid --fork bash -euc "$(declare -f enter); enter \"\$@\"" - "$work/$1" "$2" \
    >"$work/$2.log" 2>&1 </dev/null || { result=FAILED && failures+=("$2"); }
  echo "$result in $((SECONDS - start)) s: $2"
}

echo "the logs are in $work"
share
make_systems "${@:2}"
step builder first_command
step builder second_command
step builder installed_from_clone
step builder make_package
step tarball tarball_alone
step tarball tarball_with_libdw
step package installed_package

((${#failures[@]} == 0)) || { echo "failed on a bare $suite: ${failures[*]}" && exit 1; }
rm -rf --one-file-system "$work"
echo "all is well on a bare $suite at $(git -C "$root" rev-parse --short HEAD)"
