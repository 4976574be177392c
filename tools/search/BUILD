load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# What several of the tools share.
fl_library(
    name = "base",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = ["//tools/verify"],
)

# One library for each folder. In each, describe.h puts the results in words.
[fl_library(
    name = name,
    srcs = glob([name + "/*.cc"]),
    hdrs = glob([name + "/*.h"]),
    deps = [":base"] + deps,
) for name, deps in {
    "check": [
        ":fuzz",
        ":solve",
    ],
    "cut": [],
    "feel": ["//third_party:json"],
    "fuzz": [],
    "repair": [],
    "solve": [],
    "sweep": [],
}.items()]
