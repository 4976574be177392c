#!/bin/sh
# Runs conda-forge's Bazel 7 from BAZEL7_PREFIX, on the WORKSPACE file and with its own Java.
prefix=${BAZEL7_PREFIX:?set it to the folder that holds Bazel 7}
exec "$prefix/bin/bazel-real" --bazelrc="$(dirname "$0")/bazel7.bazelrc" \
  --server_javabase="$prefix/lib/jvm" --output_user_root="$prefix/share/bazel" "$@"
