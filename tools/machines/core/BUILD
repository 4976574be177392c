load("//tools/bazel:cc.bzl", "fl_library")

fl_library(
    name = "core",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//tools/crosscheck:__pkg__",
        "//tools/machines:__pkg__",
    ],
    deps = [
        "//sim/core",
        "//tools/machines:seam",
    ],
)
