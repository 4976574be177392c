load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

MESSAGES = [
    "match",
    "rom",
    "wire",
]

genrule(
    name = "message_sources",
    srcs = [name + ".proto" for name in MESSAGES],
    outs = [name + ending for name in MESSAGES for ending in [
        ".pb.cc",
        ".pb.h",
    ]],
    # The root of the include path is two folders above this one, in any workspace.
    cmd = "protoc --proto_path=$$(dirname $(location wire.proto))/../.. --cpp_out=$(RULEDIR)/../.. " +
          " ".join(["net/protocol/%s.proto" % name for name in MESSAGES]),
)

fl_library(
    name = "messages",
    srcs = [name + ".pb.cc" for name in MESSAGES],
    hdrs = [name + ".pb.h" for name in MESSAGES],
    deps = ["//third_party:protobuf"],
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
