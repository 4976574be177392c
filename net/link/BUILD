load("//tools/bazel:cc.bzl", "fl_library")

fl_library(
    name = "link",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    copts = [
        "-Wconversion",
        "-fno-exceptions",
        "-fno-rtti",
    ],
    visibility = [
        "//:outermost",
        "//client-gba:__pkg__",
        "//net/client:__pkg__",
        "//net/server:__pkg__",
        "//tools/emulator:__pkg__",
    ],
    deps = ["//sim/engine"],
)
