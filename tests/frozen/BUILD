load("//tools/bazel:cc.bzl", "fl_test")

filegroup(
    name = "files",
    srcs = glob(["v*/*"]),
    visibility = ["//tests:__subpackages__"],
)

fl_test(
    name = "frozen_test",
    data = [":files"],
    deps = [
        "//net/protocol",
        "//tests/support",
        "//tools/harness",
        "//tools/import",
    ],
)
