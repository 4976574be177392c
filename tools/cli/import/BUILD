load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_library(
    name = "import",
    srcs = ["import_command.cc"],
    hdrs = ["import_command.h"],
    deps = [
        "//tools/cli:command",
        "//tools/cli:options",
        "//tools/verify/import",
        "//tools/verify/report",
    ],
)
