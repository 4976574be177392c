load("//tools/bazel:cc.bzl", "fl_library")

package(default_visibility = ["//tools:__subpackages__"])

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
    deps = ["//tools/formats:base"],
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
