load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

exports_files(["guest.js"])

sh_test(
    name = "module_test",
    size = "medium",
    srcs = ["module_test.sh"],
    data = [
        "guest.js",
        "headless.js",
        "//tests/tools/gba/emulator:bios_maths.gba",
        "//tests/tools/gba/emulator:stress.gba",
        "//tests/tools/machines/rom:link.elf",
        "//tests/tools/machines/rom:walker-O2.gba",
        "//tests/tools/machines/rom:walker-slow.elf",
        "//tools/cli/gba:framelock-gba",
    ],
    shard_count = 2,
    deps = ["//tests/net:serving"],
)
