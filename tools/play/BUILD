load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# Games that people are playing now on this machine, and their recording.
fl_library(
    name = "play",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//tools/cartridge",
        "//tools/gba/emulator",
        "//tools/base",
        "//tools/verify/import:wins",
    ],
)
