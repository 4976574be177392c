load("//tools/bazel:cc.bzl", "fl_library")

# Helps a user to write a ROM's game file.
fl_library(
    name = "watches",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//:outermost",
        "//tools/starter:__pkg__",
    ],
    deps = [
        "//tools/machines",
        "//tools/machines/rom",
        "//tools/symbols",
    ],
)
