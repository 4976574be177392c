load("//tools/bazel:cc.bzl", "fl_library")

package(default_visibility = [
    "//tests:__subpackages__",
    "//tools:__subpackages__",
])

fl_library(
    name = "inputs",
    srcs = [
        "inputs.cc",
        "shrink.cc",
    ],
    hdrs = [
        "inputs.h",
        "shrink.h",
    ],
    deps = ["//tools/formats:replay"],
)

fl_library(
    name = "solve",
    srcs = glob(["solve/*.cc"]),
    hdrs = glob(["solve/*.h"]),
    deps = [
        ":inputs",
        "//tools/harness",
    ],
)
