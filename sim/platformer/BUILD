load("//tools/dev/bazel:cc.bzl", "fl_binary", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

COPTS = [
    "-Wconversion",
    "-fno-exceptions",
    "-fno-rtti",
] + select({
    # Thumb has no long multiply, and the ROM runs the tick from its 32-bit memory.
    "//tools/dev/bazel/gba:is_target": ["-marm"],
    "//conditions:default": [
        "-fno-stack-protector",
        "-fno-tree-vectorize",
        "-fomit-frame-pointer",
    ],
})

# A library of its own, so that the ROM can put just this in its fast memory.
fl_library(
    name = "tick",
    srcs = ["tick.cc"],
    hdrs = glob(["**/*.h"]),
    copts = COPTS,
    deps = ["//sim/core"],
)

fl_library(
    name = "platformer",
    srcs = ["course.cc"],
    copts = COPTS,
    deps = [":tick"],
)

exports_files(["tuning.h"])

fl_library(
    name = "tuning",
    hdrs = ["tuning.h"],
)

# The model as a user would build a core of their own.
fl_binary(
    name = "libplatformer.so",
    srcs = ["core.cc"],
    linkshared = True,
    deps = [":platformer"],
)
