load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

[(
    genrule(
        name = name + "_sources",
        srcs = [each + ".proto" for each in [name] + imports],
        outs = [
            name + ".pb.cc",
            name + ".pb.h",
        ],
        # The root of the include path is two folders above this one, in any workspace.
        cmd = "protoc --proto_path=$$(dirname $(location {0}.proto))/../.. --cpp_out=$(RULEDIR)/../.. net/protocol/{0}.proto".format(name),
    ),
    fl_library(
        name = name + "_proto",
        srcs = [name + ".pb.cc"],
        hdrs = [name + ".pb.h"],
        deps = ["//third_party:protobuf"] + [":%s_proto" % each for each in imports],
    ),
) for name, imports in {
    "match": ["rom"],
    "rom": [],
    "wire": ["rom"],
}.items()]

filegroup(
    name = "definitions",
    srcs = glob(["*.proto"]),
)

fl_library(
    name = "rom",
    srcs = ["rom.cc"],
    hdrs = ["rom.h"],
    deps = [
        ":rom_proto",
        "//third_party:fmt",
    ],
)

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
        ":rom",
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
        ":rom",
        ":wire_proto",
        "//sim",
        "//third_party:fmt",
    ],
)
