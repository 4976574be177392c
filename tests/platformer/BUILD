load("//tools/bazel:cc.bzl", "fl_library", "fl_test")
load("//tools/bazel/gba:defs.bzl", "gba_files")

fl_test(
    name = "platformer_test",
    srcs = [
        "actors_test.cc",
        "moves_test.cc",
        "pack_test.cc",
        "playground.h",
        "properties_test.cc",
    ],
    deps = [
        "//sim/engine:state_fields",
        "//tests/support",
    ],
)

fl_library(
    name = "crowd",
    hdrs = ["crowd.h"],
    visibility = [
        "//tests/art:__pkg__",
        "//tools/bench:__subpackages__",
    ],
)

fl_test(
    name = "rom_test",
    size = "medium",
    deps = [
        ":crowd",
        "//tests/emulator:player",
        "//tools/crosscheck",
        "//tools/import",
    ],
)

gba_files(
    name = "tick_for_gba",
    srcs = ["//sim/platformer:tick"],
)

sh_test(
    name = "commands_test",
    size = "medium",
    srcs = ["commands_test.sh"],
    args = ["$(rootpath :tick_for_gba)"],
    data = [
        ":tick_for_gba",
        "//replays:files",
        "//sim/platformer:libplatformer.so",
        "//tools/cli:framelock",
    ],
    # An unoptimised search is a hundred times slower.
    tags = ["no-asan"],
    deps = ["//tests/support:shell"],
)
