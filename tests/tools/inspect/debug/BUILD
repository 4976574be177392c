load("//tools/dev/bazel:cc.bzl", "fl_library", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_library(
    name = "fakes",
    hdrs = ["fakes.h"],
    deps = ["//tools/inspect/debug:protocol"],
)

fl_test(
    name = "protocol_test",
    deps = [":fakes"],
)

sh_test(
    name = "gdb_test",
    size = "medium",
    srcs = ["gdb_test.sh"],
    data = [
        "climber.c",
        "//tests/tools/machines:games.sh",
        "//tests/tools/machines/rom:programs/gba.h",
        "//tests/tools/machines/rom:programs/link.c",
        "//tests/tools/machines/rom:tiny_games.sh",
        "//tools/cli:framelock",
        "//tools/cli/starter:core/gba/memory.ld",
        "//tools/cli/starter:core/gba/start.s",
    ],
    deps = ["//tests/support:shell"],
)
