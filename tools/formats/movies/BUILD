load("//tools/bazel:cc.bzl", "fl_library")

fl_library(
    name = "movies",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//tests:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//client-gba:format",
        "//third_party:zip",
        "//tools/formats:replay",
    ],
)
