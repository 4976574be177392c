load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# A game's variables and functions, from its ELF. Start at symbols.h.
fl_library(
    name = "symbols",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//third_party:iberty",
        "//third_party:libdl",
        "//third_party:zstd",
        "//tools/base",
        "//tools/gba/emulator:interface",
    ],
)
