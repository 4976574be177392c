load("//tools/dev/bazel:cc.bzl", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_test(
    name = "workbench_test",
    size = "medium",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//tests/support",
        "//tools/search",
    ],
)

[sh_test(
    name = name,
    size = "medium",
    srcs = [name + ".sh"],
    data = ["//tools/cli:framelock"] + data,
    deps = ["//tests/support:shell"],
) for name, data in {
    "commands_test": [],
    "levels_test": ["//replays:levels"],
}.items()]

sh_test(
    name = "tutorial_test",
    size = "medium",
    srcs = ["tutorial_test.sh"],
    data = ["//docs:tutorial.md"],
    deps = ["//tests/support:tutorial"],
)

sh_test(
    name = "memory_test",
    size = "medium",
    srcs = ["memory_test.sh"],
    data = [
        "//sim/core:framelock_core.h",
        "//tests/tools/machines:games.sh",
        "//tools/cli:framelock",
    ],
    deps = ["//tests/support:shell"],
)

[sh_test(
    name = name,
    size = "medium",
    srcs = [name + ".sh"],
    data = [
        "//tests/tools/machines:games.sh",
        "//tests/tools/machines/rom:programs/gba.h",
        "//tests/tools/machines/rom:programs/link.c",
        "//tests/tools/machines/rom:tiny_games.sh",
        "//tools/cli:framelock",
        "//tools/cli/starter:core/gba/memory.ld",
        "//tools/cli/starter:core/gba/start.s",
    ],
    deps = ["//tests/support:shell"],
) for name in [
    "against_test",
    "cut_test",
    "grow_test",
    "reuse_test",
]]
