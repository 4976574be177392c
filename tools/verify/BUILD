load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# Compares, blesses and imports replays.
fl_library(
    name = "verify",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    deps = [
        "//third_party:png",
        "//third_party:zstd",
        "//tools/machines",
        "//tools/observe",
    ],
)
