load("//tools/dev/bazel:cross.bzl", "gba_files")
load("//tools/dev/bazel:cc.bzl", "fl_library", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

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
)

fl_test(
    name = "rom_test",
    size = "medium",
    deps = [
        ":crowd",
        "//tests/client-gba:player",
        "//tools/cartridge",
        "//tools/verify",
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
    deps = ["//tests/support:shell"],
)
