load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_library(
    name = "movies",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//sim/log",
        "//third_party:md",
        "//third_party:minizip",
        "//third_party:zlib",
        "//third_party:zstd",
        "//tools/formats",
    ],
)
