load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# The rules of a client, with no I/O.
fl_library(
    name = "client",
    srcs = [
        "client.cc",
        "ledger.cc",
        "past.cc",
        "visitor.cc",
        "watcher.cc",
    ],
    hdrs = [
        "client.h",
        "ledger.h",
        "past.h",
        "ping.h",
        "transport.h",
        "visitor.h",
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
