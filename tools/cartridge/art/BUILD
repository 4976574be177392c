load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# Turns users' pictures into the console's palettes, tiles and maps. Only art.cc opens a file.
fl_library(
    name = "art",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//client-gba:format",
        "//third_party:stb",
        "//third_party:zlib",
        "//tools/maps",
    ],
)
