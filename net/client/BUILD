load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# The rules of a client, with no I/O.
fl_library(
    name = "client",
    srcs = glob(
        ["*.cc"],
        exclude = ["sockets.cc"],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = ["sockets.h"],
    ),
    deps = [
        "//net/link",
        "//net/protocol",
    ],
)

fl_library(
    name = "shell",
    srcs = ["sockets.cc"],
    hdrs = ["sockets.h"],
    deps = [
        ":client",
        "//net/secure:streams",
        "//third_party:asio",
    ],
)
