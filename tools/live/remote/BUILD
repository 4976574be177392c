load("//tools/bazel:cc.bzl", "fl_library")

# Playing and watching games on a server.
fl_library(
    name = "remote",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//:outermost",
        "//tools/window:__pkg__",
    ],
    deps = [
        "//net/client:shell",
        "//net/rollback",
        "//tools/import:linked_rom",
        "//tools/live",
    ],
)
