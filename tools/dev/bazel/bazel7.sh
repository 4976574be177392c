#!/usr/bin/env bash
# Runs conda-forge's Bazel 7 from BAZEL7_PREFIX, on the WORKSPACE file and with no downloads.
set -euo pipefail

prefix=${BAZEL7_PREFIX:?set it to the folder that holds Bazel 7}
root=$(readlink -f "$(dirname "$0")/../../..")
startup=(--server_javabase="$prefix/lib/jvm" --output_user_root="$prefix/share/bazel")
while [[ $1 == -* ]]; do startup+=("$1") && shift; done
exec "$prefix/bin/bazel-real" "${startup[@]}" "$1" --noenable_bzlmod \
  --override_repository=rules_java_builtin="$root/third_party/no_java" "${@:2}"
