#!/usr/bin/env bash
# What a user is told who cannot get mGBA's source. No test here reaches a network.

source tests/support/shell.sh
readonly fetch=$PWD/third_party/mgba/fetch.sh
unset FRAMELOCK_MGBA

# fake_apt COMMAND: an apt-get that knows three sources, and runs COMMAND to download.
fake_apt() {
  mkdir bin
  cat >bin/apt-get <<SCRIPT
#!/bin/sh
case "\$*" in
  indextargets*) printf '%s\n' 'file:/m/ bookworm' 'file:/m/ bookworm-updates' 'file:/s/ bookworm-security' ;;
  *update) cp sources.list "$PWD" ;;
  *source*) $1 ;;
esac
SCRIPT
  chmod +x bin/apt-get
  export PATH=$PWD/bin:$PATH XDG_CACHE_HOME=$PWD/cache
}

test_a_named_copy_must_be_there_and_be_the_pinned_one() {
  exits 2 env FRAMELOCK_MGBA=copy.tar.xz "$fetch"
  complains 'FRAMELOCK_MGBA names copy.tar.xz, which is not a file'
  touch copy.tar.xz
  exits 2 env FRAMELOCK_MGBA=copy.tar.xz "$fetch"
  complains 'its SHA-256 is e3b0c442'
  complains 'pool/main/m/mgba'
}

test_a_failed_download_shows_what_apt_said_and_what_to_do() {
  fake_apt 'echo "E: no route"; exit 100'
  exits 2 "$fetch"
  complains 'E: no route'
  complains 'Set FRAMELOCK_MGBA'
  same "$(cat sources.list)" 'deb-src [trusted=yes] file:/m/ trixie main'
}

test_a_download_with_another_hash_is_not_kept() {
  fake_apt 'touch mgba_0.10.5+dfsg.orig.tar.xz'
  exits 2 "$fetch"
  complains 'what apt downloaded is damaged or another file'
  same "$(ls cache/framelock)" ''
}

run_tests
