load("//tools/bazel:cc.bzl", "fl_library")

fl_library(
    name = "report",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//:outermost",
        "//tools/crosscheck:__pkg__",
        "//tools/report:__subpackages__",
        "//tools/review:__pkg__",
    ],
    deps = [
        "//third_party:json",
        "//third_party:pugixml",
        "//tools/harness",
        "//tools/workbench:feel",
    ],
)
