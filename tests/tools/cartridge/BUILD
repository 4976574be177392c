load("//tools/dev/bazel:cc.bzl", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_test(
    name = "cartridge_test",
    size = "medium",
    srcs = glob([
        "**/*.cc",
        "**/*.h",
    ]),
    data = ["//replays:files"],
    deps = [
        "//tests/client-gba:player",
        "//tests/sim/platformer:crowd",
        "//tests/tools/play:fakes",
        "//third_party:stb",
        "//third_party:zlib",
    ],
)

sh_test(
    name = "art_commands_test",
    size = "medium",
    srcs = ["art/commands_test.sh"],
    data = [
        "//tests/fuzz:seeds/hero.aseprite",
        "//tools/cli/gba:framelock-gba",
    ],
    deps = ["//tests/support:shell"],
)
