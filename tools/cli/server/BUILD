load("//tools/bazel:cc.bzl", "fl_binary")

fl_binary(
    name = "framelock-server",
    srcs = ["main.cc"],
    visibility = ["//visibility:public"],
    deps = [
        "//net/server:shell",
        "//tools/cli:command",
        "//third_party:static_runtime",
    ],
)
