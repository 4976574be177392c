load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:embed.bzl", "embedded_files")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

embedded_files(
    name = "program",
    files = {"//client-gba:program": "gba_program"},
)

# framelock's own ROM: writing it round levels and art, running it, and checking it against the host.
fl_library(
    name = "cartridge",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    deps = [
        ":program",
        "//client-gba:format",
        "//net/link",
        "//third_party:stb",
        "//third_party:zlib",
        "//tools/verify",
    ],
)
