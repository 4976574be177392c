load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_library(
    name = "process",
    srcs = [
        "child.cc",
        "scratch_folder.cc",
    ],
    hdrs = [
        "child.h",
        "scratch_folder.h",
    ],
    deps = ["//tools/base"],
)

# Apart, since a core's worker links nothing else.
fl_library(
    name = "ipc",
    srcs = ["channel.cc"],
    hdrs = [
        "channel.h",
        "mapping.h",
        "same_processor.h",
    ],
)
