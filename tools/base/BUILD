load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# Errors, files, text, child processes and threads.
fl_library(
    name = "base",
    srcs = glob(
        ["**/*.cc"],
        exclude = ["process/channel.cc"],
    ),
    hdrs = glob(["**/*.h"]),
    deps = [
        ":ipc",
        "//third_party:fmt",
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
