load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:embed.bzl", "embedded_files")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# What coverage and profiles share: a suite's replays on ROMs, and the look of the results.
fl_library(
    name = "suite",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        ":page_files",
        "//third_party:json",
        "//tools/observe",
        "//tools/search",
        "//tools/verify/report",
        "//tools/verify/review",
    ],
)

embedded_files(
    name = "page_files",
    files = {"page.css": "suite_style"},
)
