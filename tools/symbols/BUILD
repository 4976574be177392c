load("//tools/bazel:cc.bzl", "fl_library")

package(default_visibility = [
    "//tests:__subpackages__",
    "//tools:__subpackages__",
])

fl_library(
    name = "path",
    srcs = ["path.cc"],
    hdrs = ["path.h"],
    deps = ["//tools/formats:base"],
)

fl_library(
    name = "target",
    hdrs = ["target.h"],
)

# A game's variables and functions, from its ELF. Start at symbols.h.
fl_library(
    name = "symbols",
    srcs = glob(
        ["*.cc"],
        exclude = ["path.cc"],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = [
            "path.h",
            "target.h",
        ],
    ),
    deps = [
        ":path",
        ":target",
        "//third_party:libdl",
        "//third_party:threads",
        "//third_party:zstd",
        "//tools/formats:base",
    ],
)
