load("//tools/bazel:cc.bzl", "fl_library")

# Games that people are playing now on this machine, and their recording.
fl_library(
    name = "live",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//:outermost",
        "//tools/live/remote:__pkg__",
        "//tools/window:__pkg__",
    ],
    deps = [
        "//tools/cartridge",
        "//tools/emulator",
        "//tools/formats:backup",
        "//tools/import:wins",
    ],
)
