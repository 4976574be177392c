load("//tools/bazel:cc.bzl", "fl_library")

package(default_visibility = [
    "//:outermost",
    "//tools/live:__pkg__",
])

# The rules of a client, with no I/O.
fl_library(
    name = "client",
    srcs = [
        "client.cc",
        "ledger.cc",
    ],
    hdrs = [
        "client.h",
        "ledger.h",
        "ping.h",
    ],
    deps = [
        "//net/link",
        "//net/protocol",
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
