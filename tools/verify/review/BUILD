load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# Compares today's runs with the goldens of a git revision, or with an old build.
fl_library(
    name = "review",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//tools/base",
        "//tools/observe",
        "//tools/search",
        "//tools/verify",
        "//tools/verify/report",
    ],
)
