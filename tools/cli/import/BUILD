load("//tools/bazel:cc.bzl", "fl_library")

fl_library(
    name = "import",
    srcs = ["import_command.cc"],
    hdrs = ["import_command.h"],
    visibility = ["//tools/cli:__pkg__"],
    deps = [
        "//tools/cli:command",
        "//tools/cli:options",
        "//tools/import",
        "//tools/report",
    ],
)
