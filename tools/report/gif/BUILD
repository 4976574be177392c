load("//tools/bazel:cc.bzl", "fl_library")

fl_library(
    name = "gif",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//:outermost",
        "//tools/demos:__pkg__",
    ],
    deps = [
        "//sim/core",
        "//third_party:gif",
        "//tools/report",
    ],
)
