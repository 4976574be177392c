load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

PORTABLE_SOURCES = [
    "format.cc",
    "watch.cc",
]

PORTABLE_HEADERS = [name[:-len("cc")] + "h" for name in PORTABLE_SOURCES] + [
    "access_path.h",
    "hops.h",
    "target.h",
]

# This part reads variables at known addresses with no ELF, and also builds for the browser.
fl_library(
    name = "portable",
    srcs = PORTABLE_SOURCES,
    hdrs = PORTABLE_HEADERS,
    deps = [
        "//tools/base:portable",
        "//tools/gba/emulator:interface",
    ],
)

# A game's variables and functions, from its ELF. Start at symbols.h.
fl_library(
    name = "symbols",
    srcs = glob(
        ["*.cc"],
        exclude = PORTABLE_SOURCES,
    ),
    hdrs = glob(
        ["*.h"],
        exclude = PORTABLE_HEADERS,
    ),
    deps = [
        ":portable",
        "//third_party:iberty",
        "//third_party:libdl",
        "//third_party:zstd",
        "//tools/base",
    ],
)
