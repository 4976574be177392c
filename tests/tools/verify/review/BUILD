load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

sh_test(
    name = "against_test",
    size = "medium",
    srcs = ["against_test.sh"],
    data = [
        "//tests/tools/machines:games.sh",
        "//tests/tools/machines/rom:programs/gba.h",
        "//tests/tools/machines/rom:programs/hopper.c",
        "//tests/tools/machines/rom:tiny_games.sh",
        "//tools/cli:framelock",
        "//tools/cli/starter:core/gba/memory.ld",
        "//tools/cli/starter:core/gba/start.s",
    ],
    deps = ["//tests/support:shell"],
)
