load("//tools/bazel:cc.bzl", "fl_library")

package(default_visibility = [
    "//:outermost",
    "//net/rollback:__pkg__",
    "//tools/live:__subpackages__",
])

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
