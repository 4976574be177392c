load("//tools/dev/bazel:cc.bzl", "fl_binary")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_binary(
    name = "framelock-gba",
    srcs = [
        "game_command.h",
        "main.cc",
        "room_commands.cc",
        "web_command.cc",
    ],
    visibility = ["//visibility:public"],
    deps = [
        "//tools/cartridge",
        "//tools/cli:command",
        "//tools/cli:options",
        "//tools/play/desktop",
        "//tools/play/web:site",
    ],
)
