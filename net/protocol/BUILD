load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")
load("//tools/dev/bazel:proto.bzl", "fl_proto_library")

package(default_visibility = layer_users())

fl_proto_library(
    name = "messages",
    messages = [
        "match",
        "rom",
        "wire",
    ],
)

filegroup(
    name = "definitions",
    srcs = glob(["*.proto"]),
)

fl_library(
    name = "protocol",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        ":messages",
        "//sim",
        "//third_party:fmt",
    ],
)
