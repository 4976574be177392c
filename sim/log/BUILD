load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# The format of save RAM, which the ROM writes and the host's tools read.
fl_library(
    name = "log",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = ["//sim/engine"],
)
