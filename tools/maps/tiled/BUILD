load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_library(
    name = "tiled",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = ["tiled.h"],
    ),
    hdrs = ["tiled.h"],
    deps = [
        "//third_party:protobuf",
        "//third_party:pugixml",
        "//third_party:zlib",
        "//third_party:zstd",
        "//tools/maps:map",
    ],
)
