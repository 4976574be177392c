load("//tools/bazel:cc.bzl", "fl_binary")

fl_binary(
    name = "framelock-gba",
    srcs = [
        "art_options.h",
        "game_command.h",
        "main.cc",
        "room_commands.cc",
    ],
    visibility = ["//visibility:public"],
    deps = [
        "//tools/cli:command",
        "//tools/cli:options",
        "//tools/window",
        "//tools/crosscheck",
    ],
)
