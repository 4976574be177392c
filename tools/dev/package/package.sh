#!/usr/bin/env bash
# usage: package.sh STAGE OUT
# Makes a .deb and a tarball in OUT, from the programs and the header that are in STAGE/usr.
set -euo pipefail
umask 022

stage=$1 out=$2
root=$(readlink -f "$(dirname "$0")/../../..")
usr=$stage/usr
{ read -r _ version && read -r emulator; } < <("$usr/bin/framelock" --version)
architecture=$(dpkg --print-architecture)

# Their code is inside the programs, so their notices go along.
readonly compiled_in=(emscripten libboost-dev libcli11-dev libdeflate-dev libfast-float-dev libfmt-dev
  libgif-dev libiberty-dev libmd-dev libminizip-dev libpng-dev libprotobuf-dev libpugixml-dev
  librange-v3-dev libspdlog-dev libssl-dev libtomlplusplus-dev libzstd-dev nlohmann-json3-dev
  node-qrcode-generator zlib1g-dev)

add_documents() {
  local program package doc=$usr/share/doc/framelock
  mkdir -p "$doc" "$usr/share/man/man1" "$usr/share/bash-completion/completions"
  for program in "$usr"/bin/*; do
    "$program" --print-manual | gzip -9n >"$usr/share/man/man1/${program##*/}.1.gz"
    "$program" --print-completion >"$usr/share/bash-completion/completions/${program##*/}"
  done
  cp -r "$root/README.md" "$root/CHANGELOG.md" "$root/docs" "$doc"
  rm "$doc/docs/BUILD"
  cp "$root/LICENSE" "$doc/copyright"
  for package in "${compiled_in[@]}"; do
    install -D "/usr/share/doc/$package/copyright" "$doc/licences/$package" --mode 644
  done
  add_mgba_licences "$doc/licences"
}

# The MPL and the LGPL both ask that a program's users be told where its source is.
add_mgba_licences() {
  local source licence
  source=$("$root/third_party/mgba/fetch.sh")
  extract() { tar --extract --to-stdout --wildcards --no-wildcards-match-slash --file "$source" "*/$1"; }
  licence=$(extract LICENSE)
  extract src/third-party/blip_buf/license.txt >"$1/blip_buf"
  cat >"$1/mgba" <<TEXT
All three programs contain $emulator, by Jeffrey Pfau and others, under the licence below.
That contains blip_buf, by Shay Green, under the licence in the file beside this one. Both are
unchanged. Their source is Debian 13's source package mgba, in pool/main/m/mgba on any Debian
mirror. framelock's own source builds them from it, so you can link it with a changed copy.

$licence
TEXT
}

# dpkg-shlibdeps insists on a source package's layout.
library_dependencies() (
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  cd "$scratch"
  mkdir debian && touch debian/control
  dpkg-shlibdeps --warnings=0 -O "$usr"/bin/* | sed 's/^shlibs:Depends=//'
)

add_documents
chmod -R u=rwX,go=rX "$stage"
mkdir -p "$out" "$stage/DEBIAN"
tarball=$out/framelock-$version-linux-$architecture.tar.gz
tar --create --gzip --file "$tarball" --owner=0 --group=0 --sort=name \
  --directory "$stage" --transform "s/^usr/framelock-$version/" usr

depends=$(library_dependencies)
cat >"$stage/DEBIAN/control" <<CONTROL
Package: framelock
Version: $version
Architecture: $architecture
Maintainer: The framelock authors
Section: devel
Priority: optional
Installed-Size: $(du -sk "$usr" | cut -f1)
Depends: $depends, libdw1
Description: replay testing for a platformer's physics
 Recorded play is checked against golden traces, so that no change to the
 physics goes unnoticed. It plays a Game Boy Advance ROM, a library in C, C++
 or Rust, a program in any language, or physics of its own.
CONTROL
deb=$out/framelock_${version}_$architecture.deb
dpkg-deb --root-owner-group --build "$stage" "$deb" >/dev/null
printf 'wrote %s\n' "$deb" "$tarball"
