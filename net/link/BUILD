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
        "//client-gba:__subpackages__",
        "//net:__subpackages__",
        "//tests:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = ["//sim"],
)
