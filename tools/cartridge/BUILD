load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:embed.bzl", "embedded_files")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

embedded_files(
    name = "program",
    files = {"//client-gba:program": "gba_program"},
)

# Builds framelock's own ROM around levels, tunings and replays.
fl_library(
    name = "cartridge",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        ":program",
        "//client-gba:format",
        "//tools/cartridge/art",
        "//net/link",
        "//tools/machines/levels",
        "//tools/machines/loader",
    ],
)
