load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")
load("//tools/dev/bazel:proto.bzl", "fl_proto_library")

package(default_visibility = layer_users())

fl_proto_library(
    name = "messages",
    messages = ["startup"],
)

# A user's ROM with no file and no ELF, as a browser plays it. Start at portable_rom.h.
fl_library(
    name = "portable",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        ":messages",
        "//net/protocol",
        "//tools/gba/symbols:portable",
        "//tools/machines:live",
    ],
)
