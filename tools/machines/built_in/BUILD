load("//tools/bazel:cc.bzl", "fl_library")

fl_library(
    name = "built_in",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//:outermost",
        "//tools/cartridge:__pkg__",
        "//tools/machines:__pkg__",
    ],
    deps = [
        "//sim:internal",
        "//tools/machines:seam",
    ],
)
