load("//tools/bazel:cc.bzl", "fl_library", "fl_test")

fl_library(
    name = "player",
    srcs = ["player.cc"],
    hdrs = ["player.h"],
    visibility = [
        "//tests:__subpackages__",
        "//tools/bench:__subpackages__",
    ],
    deps = [
        "//tests/support",
        "//tools/emulator:console",
        "//tools/emulator:rom",
    ],
)

fl_test(
    name = "emulator_test",
    size = "medium",
    srcs = glob(["*_test.cc"]),
    data = ["//replays:files"],
    deps = [
        ":player",
        "//tools/emulator:play",
        "//tools/emulator:verify",
    ],
)

sh_test(
    name = "commands_test",
    size = "medium",
    srcs = ["commands_test.sh"],
    data = [
        "//replays:files",
        "//tests/reference:files",
        "//tools/cli/gba:framelock-gba",
    ],
    deps = ["//tests/support:shell"],
)

sh_test(
    name = "window_test",
    size = "medium",
    srcs = ["window_test.sh"],
    data = [
        "//tools/cli:framelock",
        "//tools/cli/gba:framelock-gba",
    ],
    deps = ["//tests/support:shell"],
)
