load("//tools/bazel:cc.bzl", "fl_library")

# Turns users' pictures into the console's palettes, tiles and maps. Only art.cc opens a file.
fl_library(
    name = "art",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//tests:__subpackages__",
        "//tools/cartridge:__pkg__",
    ],
    deps = [
        "//client-gba:format",
        "//third_party:stb",
        "//third_party:zlib",
        "//tools/formats/maps",
    ],
)
