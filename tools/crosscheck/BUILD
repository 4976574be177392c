load("//tools/bazel:cc.bzl", "fl_library")

# Holds a ROM to the host, byte for byte.
fl_library(
    name = "crosscheck",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//:outermost"],
    deps = [
        "//tools/cartridge",
        "//tools/emulator",
        "//tools/harness",
    ],
)
