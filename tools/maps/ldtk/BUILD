load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_library(
    name = "ldtk",
    srcs = ["ldtk.cc"],
    hdrs = ["ldtk.h"],
    deps = ["//tools/maps:map"],
)
