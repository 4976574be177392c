load("//tools/bazel:cc.bzl", "fl_library")

package(default_visibility = [
    "//tests:__subpackages__",
    "//tools/bench:__subpackages__",
])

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
    deps = ["//tools/formats"],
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
