load("//tools/bazel:cc.bzl", "fl_library")

fl_library(
    name = "ldtk",
    srcs = ["ldtk.cc"],
    hdrs = ["ldtk.h"],
    visibility = ["//tools/formats:__subpackages__"],
    deps = ["//tools/formats/maps:map"],
)
