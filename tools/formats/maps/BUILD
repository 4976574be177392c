load("//tools/bazel:cc.bzl", "fl_library")

# What the readers of Tiled and LDtk both give.
fl_library(
    name = "map",
    srcs = ["map.cc"],
    hdrs = [
        "json.h",
        "map.h",
    ],
    visibility = ["//tools/formats:__subpackages__"],
    deps = [
        "//third_party:json",
        "//tools/formats:level",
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
    visibility = [
        "//tests:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        ":map",
        "//tools/formats:toml",
        "//tools/formats/ldtk",
        "//tools/formats/tiled",
    ],
)
