load("//tools/bazel:cc.bzl", "fl_library", "fl_test")

fl_library(
    name = "player",
    srcs = [
        "player.cc",
        "rollback_trial.cc",
    ],
    hdrs = [
        "player.h",
        "rollback_trial.h",
    ],
    visibility = [
        "//tests:__subpackages__",
        "//tools/bench:__subpackages__",
    ],
    deps = [
        "//tests/support",
        "//tools/emulator",
        "//tools/cartridge",
    ],
)

fl_test(
    name = "emulator_test",
    size = "medium",
    srcs = glob(
        ["*_test.cc"],
        exclude = ["link_test.cc"],
    ),
    data = ["//replays:files"],
    deps = [
        ":player",
        "//tools/window",
        "//tools/crosscheck",
    ],
)

fl_test(
    name = "link_test",
    size = "medium",
    deps = [
        ":player",
        "//tools/crosscheck",
    ],
)

sh_test(
    name = "rooms_test",
    size = "medium",
    srcs = ["rooms_test.sh"],
    data = [
        "//replays:files",
        "//tests/net:bad_line",
        "//tools/cli/gba:framelock-gba",
    ],
    deps = ["//tests/net:serving"],
)

sh_test(
    name = "rom_rooms_test",
    size = "medium",
    srcs = ["rom_rooms_test.sh"],
    data = [
        "//tests/net:bad_line",
        "//tests/rom:link",
        "//tests/rom:walker-O2",
        "//tests/rom:walker-odd",
        "//tools/cli/gba:framelock-gba",
    ],
    deps = ["//tests/net:serving"],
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
        "//tests/rom:walker-O2",
        "//tools/cli/gba:framelock-gba",
    ],
    deps = ["//tests/net:serving"],
)
