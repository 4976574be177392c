load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# The production code of net/ on a fake clock, cable and network.
fl_library(
    name = "fake",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//net/client",
        "//net/rollback",
        "//net/server",
        "//tests/support",
    ],
)
