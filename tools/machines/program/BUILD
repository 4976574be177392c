load("//tools/bazel:cc.bzl", "fl_library")

fl_library(
    name = "program",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools/machines:__pkg__"],
    deps = [
        "//tools/machines:seam",
        "//tools/process",
    ],
)
