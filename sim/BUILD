load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# The supported interface. docs/embedding.md describes it.
PUBLIC_HEADERS = [
    "fields.h",
    "level.h",
    "pack.h",
    "pad.h",
    "rules.h",
    "tick.h",
    "tuning.h",
    "world.h",
]

fl_library(
    name = "sim",
    hdrs = PUBLIC_HEADERS,
    visibility = ["//visibility:public"],
    deps = [":internal"],
)

fl_library(
    name = "internal",
    srcs = glob(["*.cc"]),
    hdrs = glob(["**/*.h"]),
    copts = [
        "-Wconversion",
        "-fno-exceptions",
        "-fno-rtti",
    ] + select({
        # Thumb has no long multiply, and the ROM runs the core from its 32-bit memory.
        "//tools/dev/bazel/gba:is_target": ["-marm"],
        # These undo Bazel's defaults, which cost a tick about 15 instructions.
        "//conditions:default": [
            "-fno-stack-protector",
            "-fno-tree-vectorize",
            "-fomit-frame-pointer",
        ],
    }),
    deps = ["//sim/platformer:tuning"],
)

# For tests that compile the core with other flags.
filegroup(
    name = "sources",
    srcs = glob([
        "*.cc",
        "**/*.h",
    ]) + ["//sim/platformer:tuning.h"],
)
