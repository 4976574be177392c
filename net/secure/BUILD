load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

STREAMS = [
    "socket",
    "web_socket",
]

# Certificates, pins and sealed datagrams.
fl_library(
    name = "secure",
    srcs = glob(
        ["*.cc"],
        exclude = [name + ".cc" for name in STREAMS],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = [name + ".h" for name in STREAMS],
    ),
    deps = [
        "//net/protocol",
        "//third_party:fmt",
        "//third_party:openssl",
    ],
)

# Asio's TLS and Beast's WebSocket are slow to compile, so both ends share this one copy.
fl_library(
    name = "streams",
    srcs = [name + ".cc" for name in STREAMS],
    hdrs = [name + ".h" for name in STREAMS],
    deps = [
        ":secure",
        "//third_party:asio",
    ],
)
