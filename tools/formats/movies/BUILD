load("//tools/bazel:cc.bzl", "fl_library")

fl_library(
    name = "movies",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//:outermost",
        "//tools/import:__pkg__",
    ],
    deps = [
        "//sim/log",
        "//third_party:md",
        "//third_party:minizip",
        "//third_party:zlib",
        "//third_party:zstd",
        "//tools/formats:replay",
    ],
)
