load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_library(
    name = "path",
    srcs = ["path.cc"],
    hdrs = ["path.h"],
    deps = ["//tools/base"],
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
        "//tools/base",
    ],
)
