"""Compiles Protobuf's messages with Debian's protoc."""

load(":cc.bzl", "fl_library")

def fl_proto_library(name, messages, **kwargs):
    """A library of MESSAGE.pb.h for each MESSAGE.proto of this package."""
    package = native.package_name()

    # This leads to the root of the include path, in any workspace.
    up = "/.." * len(package.split("/"))
    native.genrule(
        name = name + "_sources",
        srcs = [message + ".proto" for message in messages],
        outs = [message + ending for message in messages for ending in [".pb.cc", ".pb.h"]],
        cmd = "protoc --proto_path=$$(dirname $(location %s.proto))%s --cpp_out=$(RULEDIR)%s " % (messages[0], up, up) +
              " ".join(["%s/%s.proto" % (package, message) for message in messages]),
    )
    fl_library(
        name = name,
        srcs = [message + ".pb.cc" for message in messages],
        hdrs = [message + ".pb.h" for message in messages],
        # A page is then smaller. Only running out of memory could throw here.
        copts = select({
            str(Label("//tools/dev/bazel/wasm:is_target")): ["-fno-exceptions"],
            "//conditions:default": [],
        }),
        deps = ["//third_party:protobuf"],
        **kwargs
    )
