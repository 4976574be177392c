load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# The header that a user's own physics is written against. docs/cores.md describes it.
cc_library(
    name = "core",
    hdrs = ["framelock_core.h"],
    includes = ["."],
)

exports_files(["framelock_core.h"])
