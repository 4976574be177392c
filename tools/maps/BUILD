load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# Tiled and LDtk maps as levels. Start at load_level.h.
fl_library(
    name = "maps",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    deps = [
        "//third_party:json",
        "//third_party:protobuf",
        "//third_party:pugixml",
        "//third_party:zlib",
        "//third_party:zstd",
        "//tools/formats",
    ],
)
