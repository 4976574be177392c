load("//tools/bazel:cc.bzl", "fl_library")

fl_library(
    name = "platformer",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools/machines:__pkg__"],
    deps = [
        "//sim/engine:state_fields",
        "//tools/machines:seam",
    ],
)
