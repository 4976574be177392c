load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# Rolls back any ROM's linked consoles, with no I/O and no emulator.
fl_library(
    name = "rollback",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = ["//net/client"],
)
