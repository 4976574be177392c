load("//tools/dev/bazel:cc.bzl", "fl_binary")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_binary(
    name = "framelock-server",
    srcs = ["main.cc"],
    visibility = ["//visibility:public"],
    deps = [
        "//net/server:shell",
        "//tools/cli:command",
        "//tools/play/web:page_files",
        "//third_party:static_runtime",
    ],
)
