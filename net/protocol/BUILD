load("//tools/bazel:cc.bzl", "fl_library")

package(default_visibility = [
    "//:outermost",
    "//net:__subpackages__",
    "//tools/formats/match:__pkg__",
])

[(
    genrule(
        name = name + "_sources",
        srcs = [name + ".proto"],
        outs = [
            name + ".pb.cc",
            name + ".pb.h",
        ],
        # The root of the include path is two folders above this one, in any workspace.
        cmd = "protoc --proto_path=$$(dirname $<)/../.. --cpp_out=$(RULEDIR)/../.. net/protocol/%s.proto" % name,
    ),
    fl_library(
        name = name + "_proto",
        srcs = [name + ".pb.cc"],
        hdrs = [name + ".pb.h"],
        deps = ["//third_party:protobuf"],
    ),
) for name in [
    "match",
    "wire",
]]

fl_library(
    name = "framing",
    srcs = ["framing.cc"],
    hdrs = ["framing.h"],
    deps = ["//third_party:protobuf"],
)

fl_library(
    name = "match",
    srcs = ["match.cc"],
    hdrs = ["match.h"],
    deps = [
        ":framing",
        ":match_proto",
        "//sim",
        "//third_party:fmt",
    ],
)

fl_library(
    name = "protocol",
    srcs = [
        "address.cc",
        "room_code.cc",
    ],
    hdrs = [
        "address.h",
        "protocol.h",
        "room_code.h",
    ],
    deps = [
        ":framing",
        ":wire_proto",
        "//sim",
        "//third_party:fmt",
    ],
)
