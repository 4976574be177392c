load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

PORTABLE_SOURCES = [
    "error.cc",
    "line_reader.cc",
    "text.cc",
]

PORTABLE_HEADERS = [name[:-len("cc")] + "h" for name in PORTABLE_SOURCES] + [
    "hash.h",
]

# This part opens no file, and also builds for the browser.
fl_library(
    name = "portable",
    srcs = PORTABLE_SOURCES,
    hdrs = PORTABLE_HEADERS,
    deps = [
        "//third_party:fmt",
    ],
)

# Errors, files, text, child processes and threads.
fl_library(
    name = "base",
    srcs = glob(
        ["**/*.cc"],
        exclude = PORTABLE_SOURCES + ["process/channel.cc"],
    ),
    hdrs = glob(
        ["**/*.h"],
        exclude = PORTABLE_HEADERS,
    ),
    deps = [
        ":ipc",
        ":portable",
        "//third_party:threads",
    ],
)

# This stands apart, since a core's worker links nothing else.
fl_library(
    name = "ipc",
    srcs = ["process/channel.cc"],
    hdrs = [
        "process/channel.h",
        "process/mapping.h",
        "process/same_processor.h",
    ],
)
