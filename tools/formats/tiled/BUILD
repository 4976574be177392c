load("//tools/bazel:cc.bzl", "fl_library")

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
    visibility = ["//tools/formats:__subpackages__"],
    deps = [
        "//third_party:protobuf",
        "//third_party:pugixml",
        "//third_party:zlib",
        "//third_party:zstd",
        "//tools/formats/maps:map",
    ],
)
