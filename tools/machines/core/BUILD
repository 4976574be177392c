load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_library(
    name = "core",
    srcs = glob(["*.cc"]),
    hdrs = glob(
        ["*.h"],
        exclude = ["protocol.h"],
    ),
    deps = [
        ":protocol",
        "//tools/machines",
        "//tools/machines/core/worker:program",
        "//tools/base/process",
        "//tools/base/process:ipc",
    ],
)

fl_library(
    name = "protocol",
    hdrs = ["protocol.h"],
    deps = ["//sim/core"],
)
