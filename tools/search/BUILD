load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# There is a folder for each tool. In each, describe.h puts the results in words.
fl_library(
    name = "search",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    deps = [
        "//third_party:json",
        "//tools/observe",
        "//tools/verify",
    ],
)
