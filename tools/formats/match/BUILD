load("//tools/bazel:cc.bzl", "fl_library")

fl_library(
    name = "match",
    srcs = ["load_match.cc"],
    hdrs = ["load_match.h"],
    visibility = [
        "//tools/formats:__pkg__",
        "//tools/harness:__pkg__",
        "//tools/import:__pkg__",
    ],
    deps = [
        "//net/protocol:match",
        "//tools/formats:replay",
    ],
)
