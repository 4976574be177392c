load("//tools/bazel:cc.bzl", "fl_binary")

fl_binary(
    name = "rom_frames",
    srcs = ["rom_frames.cc"],
    data = ["//tests/rom:walker-busy"],
    tags = ["bench"],
    deps = [
        "//tests/support",
        "//third_party:mgba",
        "//tools/live",
    ],
)

sh_binary(
    name = "rom_suite",
    srcs = ["rom_suite.sh"],
    data = [
        "//tests/rom:walker-busy",
        "//tools/cli:framelock",
    ],
    tags = ["bench"],
    deps = ["//tools/bench:support"],
)
