load("//tools/bazel:cc.bzl", "fl_library")

fl_library(
    name = "harness",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//:outermost",
        "//tools/crosscheck:__pkg__",
        "//tools/report:__subpackages__",
        "//tools/review:__pkg__",
        "//tools/starter:__pkg__",
        "//tools/workbench:__pkg__",
    ],
    deps = [
        "//third_party:threads",
        "//tools/formats/match",
        "//tools/machines",
    ],
)
