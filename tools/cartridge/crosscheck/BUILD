load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# Holds a ROM to the host, byte for byte.
fl_library(
    name = "crosscheck",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//tools/cartridge",
        "//tools/gba/emulator",
        "//tools/verify",
    ],
)
