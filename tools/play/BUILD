load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# The session, with no I/O. Start at session.h.
fl_library(
    name = "play",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//net/rollback",
        "//tools/cartridge:portable",
    ],
)
