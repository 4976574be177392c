load("//tools/bazel:cc.bzl", "fl_library")

# The production code of net/ on a fake clock, cable and network.
fl_library(
    name = "fake",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//tests:__subpackages__",
        "//tools/bench/net:__pkg__",
    ],
    deps = [
        "//net/client",
        "//net/rollback",
        "//net/server",
        "//tests/support",
    ],
)
