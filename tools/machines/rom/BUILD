load("//tools/bazel:cc.bzl", "fl_library")

fl_library(
    name = "rom",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//tools/cli:__pkg__",
        "//tools/import:__pkg__",
        "//tools/machines:__pkg__",
        "//tools/watches:__pkg__",
    ],
    deps = [
        "//tools/emulator",
        "//tools/machines:seam",
        "//tools/symbols",
    ],
)
