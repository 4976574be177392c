load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# The files that users write and keep.
fl_library(
    name = "formats",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    deps = [
        "//sim",
        "//sim/core",
        "//sim/engine:state_fields",
        "//sim/log",
        "//third_party:md",
        "//third_party:minizip",
        "//third_party:toml",
        "//third_party:zlib",
        "//third_party:zstd",
        "//tools/base",
    ],
)
