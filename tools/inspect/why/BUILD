load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# Tells which lines wrote a value, and where two builds first differ.
fl_library(
    name = "why",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = ["//tools/observe"],
)
