load("//tools/bazel:cc.bzl", "fl_library")

fl_library(
    name = "gif",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//tests:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//third_party:gif",
        "//tools/workbench:base",
    ],
)
