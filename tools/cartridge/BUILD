load("//tools/bazel:cc.bzl", "fl_library")
load("//tools/bazel:embed.bzl", "embedded_files")

embedded_files(
    name = "program",
    files = {"//client-gba:program": "gba_program"},
)

# Builds framelock's own ROM around levels, tunings and replays.
fl_library(
    name = "cartridge",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//:outermost",
        "//tools/crosscheck:__pkg__",
        "//tools/demos:__pkg__",
        "//tools/live:__pkg__",
    ],
    deps = [
        ":program",
        "//client-gba:format",
        "//tools/art",
        "//tools/formats",
        "//tools/levels",
        "//tools/machines",
        "//tools/machines/built_in",
    ],
)
