load("//tools/dev/bazel:cc.bzl", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_test(
    name = "rom_check_test",
    size = "medium",
    data = ["//replays:files"],
    deps = [
        "//tests/client-gba:player",
        "//tools/cartridge/crosscheck",
    ],
)
