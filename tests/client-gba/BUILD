load("//tools/dev/bazel:cc.bzl", "fl_library", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_library(
    name = "player",
    srcs = [
        "player.cc",
        "rollback_trial.cc",
    ],
    hdrs = [
        "player.h",
        "rollback_trial.h",
    ],
    deps = [
        "//tests/support",
        "//tools/cartridge",
        "//tools/gba/emulator",
    ],
)

fl_test(
    name = "rom_test",
    size = "medium",
    srcs = glob(["*_test.cc"]),
    deps = [
        ":player",
        "//client-gba:catalog",
        "//tools/cartridge",
    ],
)
