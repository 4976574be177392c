load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

filegroup(
    name = "games",
    srcs = [
        "games.sh",
        "//tests/tools/machines:games.sh",
        "//tests/tools/machines/rom:link.elf",
        "//tests/tools/machines/rom:programs/gba.h",
        "//tests/tools/machines/rom:tiny_games.sh",
        "//tools/cli:framelock",
        "//tools/cli/starter:core/gba/memory.ld",
        "//tools/cli/starter:core/gba/start.s",
    ],
)

sh_test(
    name = "pages_test",
    size = "medium",
    srcs = ["pages_test.sh"],
    data = [
        "pages_test.js",
        ":games",
        "//tests/tools/verify/report/html:cases.js",
    ],
    shard_count = 2,
    deps = [
        "//tests/support:shell",
        "//tests/tools/verify/report/html:browser",
    ],
)
