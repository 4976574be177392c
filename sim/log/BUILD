load("//tools/bazel:cc.bzl", "fl_library")

# The format of save RAM, which the ROM writes and the host's tools read.
fl_library(
    name = "log",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//:__subpackages__"],
    deps = ["//sim/engine"],
)
