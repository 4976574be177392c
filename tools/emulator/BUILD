load("//tools/bazel:cc.bzl", "fl_library")

# The only code that sees libmgba.
fl_library(
    name = "emulator",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//:outermost",
        "//tools/crosscheck:__pkg__",
        "//tools/demos:__pkg__",
        "//tools/live:__pkg__",
        "//tools/machines:__subpackages__",
    ],
    deps = [
        "//client-gba:format",
        "//net/link",
        "//third_party:mgba",
    ],
)
