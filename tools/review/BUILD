load("//tools/bazel:cc.bzl", "fl_library")

# Today's runs against the goldens of a git revision.
fl_library(
    name = "review",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//:outermost"],
    deps = [
        "//tools/harness",
        "//tools/process",
        "//tools/report",
        "//tools/workbench:check",
    ],
)
