load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# gdb's remote protocol, with no I/O and no emulator.
fl_library(
    name = "protocol",
    srcs = [
        "packets.cc",
        "protocol.cc",
    ],
    hdrs = [
        "debuggee.h",
        "packets.h",
        "protocol.h",
    ],
    deps = ["//tools/formats"],
)

# A replay that gdb can run both ways, and the socket that serves it. Start at replay_debuggee.h.
fl_library(
    name = "debug",
    srcs = [
        "frame_trace.cc",
        "listener.cc",
        "registers.cc",
        "replay_debuggee.cc",
        "stop_finder.cc",
    ],
    hdrs = [
        "frame_trace.h",
        "listener.h",
        "registers.h",
        "replay_debuggee.h",
        "stop_finder.h",
    ],
    deps = [
        ":protocol",
        "//tools/observe",
    ],
)
