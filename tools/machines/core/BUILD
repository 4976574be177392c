load("//tools/bazel:cc.bzl", "fl_library")

fl_library(
    name = "core",
    srcs = glob(["*.cc"]),
    hdrs = glob(
        ["*.h"],
        exclude = ["protocol.h"],
    ),
    visibility = [
        "//tools/crosscheck:__pkg__",
        "//tools/machines:__pkg__",
    ],
    deps = [
        ":protocol",
        "//tools/machines:seam",
        "//tools/machines/core/worker:program",
        "//tools/process",
        "//tools/process:ipc",
    ],
)

fl_library(
    name = "protocol",
    hdrs = ["protocol.h"],
    visibility = [":__subpackages__"],
    deps = ["//sim/core"],
)
