load("//tools/bazel:cc.bzl", "fl_library")

package(default_visibility = ["//:outermost"])

# The rules of the server, with no I/O.
fl_library(
    name = "server",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//net/link",
        "//net/protocol",
        "//net/protocol:match",
        "//sim/engine:state_fields",
        "//third_party:fmt",
    ],
)

fl_library(
    name = "shell",
    srcs = glob(["shell/*.cc"]),
    hdrs = glob(["shell/*.h"]),
    deps = [
        ":server",
        "//third_party:asio",
        "//third_party:spdlog",
    ],
)
