load("//tools/bazel:cc.bzl", "fl_library")

# Rolls back any ROM's linked consoles, with no I/O and no emulator.
fl_library(
    name = "rollback",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//:outermost",
        "//tools/live:__subpackages__",
    ],
    deps = ["//net/client"],
)
