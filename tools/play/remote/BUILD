load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# Playing and watching games on a server.
fl_library(
    name = "remote",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//net/client:shell",
        "//net/rollback",
        "//tools/verify/import:linked_rom",
        "//tools/play",
    ],
)
