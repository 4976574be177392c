load("//tools/bazel:cc.bzl", "fl_library")

package(default_visibility = [
    "//:outermost",
    "//tools/report:__subpackages__",
    "//tools/review:__pkg__",
])

# What several of the tools share.
fl_library(
    name = "base",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = ["//tools/harness"],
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
