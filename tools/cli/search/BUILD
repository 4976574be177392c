load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_library(
    name = "search",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = ["commands.h"],
    ),
    hdrs = ["commands.h"],
    deps = [
        "//tools/cli:command",
        "//tools/cli:options",
        "//tools/base",
        "//tools/verify/report",
        "//tools/verify/report/gif",
        "//tools/verify/report/html",
        "//tools/search:check",
        "//tools/search:cut",
        "//tools/search:feel",
        "//tools/search:fuzz",
        "//tools/search:repair",
        "//tools/search:solve",
        "//tools/search:sweep",
    ],
)
