load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_library(
    name = "support",
    srcs = [
        "scene.cc",
        "scratch.cc",
    ],
    hdrs = [
        "scene.h",
        "scratch.h",
    ],
    deps = ["//tools/maps"],
)

sh_library(
    name = "shell",
    srcs = ["shell.sh"],
)

fl_library(
    name = "properties",
    srcs = ["seed.cc"],
    deps = ["//third_party:rapidcheck"],
    alwayslink = True,
)

sh_library(
    name = "tutorial",
    srcs = ["tutorial.sh"],
    data = ["//tools/cli:framelock"],
    deps = [":shell"],
)
