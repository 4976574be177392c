load("//tools/bazel:cc.bzl", "fl_binary")

fl_binary(
    name = "rom_speed",
    srcs = ["rom_speed.cc"],
    args = [
        "replays",
        "tests/reference",
    ],
    data = [
        "//replays:files",
        "//tests/reference:files",
    ],
    tags = ["bench"],
    deps = [
        "//tests/emulator:player",
        "//tools/crosscheck",
    ],
)

fl_binary(
    name = "rollback_cycles",
    srcs = ["rollback_cycles.cc"],
    args = ["replays/players/derby-race.replay"],
    data = ["//replays:files"],
    tags = ["bench"],
    deps = [
        "//tests/emulator:player",
        "//tests/platformer:crowd",
        "//tools/crosscheck",
    ],
)

sh_binary(
    name = "rom_writing",
    srcs = ["rom_writing.sh"],
    data = ["//tools/cli/gba:framelock-gba"],
    tags = ["bench"],
    deps = ["//tools/bench:support"],
)
