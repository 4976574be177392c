load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# The rules of a client, with no I/O.
fl_library(
    name = "client",
    srcs = [
        "client.cc",
        "ack_tracker.cc",
        "catch_up.cc",
        "client_base.cc",
        "watcher.cc",
    ],
    hdrs = [
        "client.h",
        "ack_tracker.h",
        "catch_up.h",
        "ping.h",
        "transport.h",
        "client_base.h",
        "watcher.h",
    ],
    deps = [
        "//net/link",
        "//net/protocol",
        "//net/protocol:match",
        "//third_party:fmt",
    ],
)

fl_library(
    name = "shell",
    srcs = ["sockets.cc"],
    hdrs = ["sockets.h"],
    deps = [
        ":client",
        "//third_party:asio",
    ],
)
