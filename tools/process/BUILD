load("//tools/bazel:cc.bzl", "fl_library")

fl_library(
    name = "process",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools:__subpackages__"],
    deps = ["//tools/formats:base"],
)
