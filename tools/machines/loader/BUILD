load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# Opens a replay or a match, with its game of any kind.
fl_library(
    name = "loader",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//net/protocol:match",
        "//tools/machines",
        "//tools/machines/built_in",
        "//tools/machines/core",
        "//tools/machines/program",
        "//tools/machines/rom",
        "//tools/maps",
    ],
)
