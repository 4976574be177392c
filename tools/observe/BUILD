load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# Plays a ROM under an observer, for its writes, its lines and its cycles. Start at rerun.h.
fl_library(
    name = "observe",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//tools/gba/symbols",
        "//tools/machines",
    ],
)
