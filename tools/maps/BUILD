load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# What the readers of Tiled and LDtk both give.
fl_library(
    name = "map",
    srcs = ["map.cc"],
    hdrs = [
        "json.h",
        "map.h",
    ],
    deps = [
        "//third_party:json",
        "//tools/formats",
    ],
)

fl_library(
    name = "maps",
    srcs = glob(
        ["*.cc"],
        exclude = ["map.cc"],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = [
            "json.h",
            "map.h",
        ],
    ),
    deps = [
        ":map",
        "//tools/formats",
        "//tools/maps/ldtk",
        "//tools/maps/tiled",
    ],
)
