load("//tools/bazel:cc.bzl", "fl_library")

fl_library(
    name = "workbench",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = ["commands.h"],
    ),
    hdrs = ["commands.h"],
    visibility = ["//tools/cli:__pkg__"],
    deps = [
        "//tools/cli:command",
        "//tools/cli:options",
        "//tools/formats:backup",
        "//tools/report",
        "//tools/report/gif",
        "//tools/report/html",
        "//tools/workbench:check",
        "//tools/workbench:cut",
        "//tools/workbench:feel",
        "//tools/workbench:fuzz",
        "//tools/workbench:repair",
        "//tools/workbench:solve",
        "//tools/workbench:sweep",
    ],
)
