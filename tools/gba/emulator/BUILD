load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

PRIVATE_HEADERS = [
    "timer.h",
    "busy_wait.h",
    "game_pak.h",
    "mgba.h",
    "overlay_tracker.h",
    "save_chip.h",
    "cpu_hooks.h",
    "serial_port.h",
    "sound.h",
]

fl_library(
    name = "version",
    hdrs = ["version.h"],
)

# The only code that sees mGBA.
fl_library(
    name = "emulator",
    srcs = glob(["*.cc"]) + PRIVATE_HEADERS,
    hdrs = glob(
        ["*.h"],
        exclude = PRIVATE_HEADERS + ["version.h"],
    ),
    deps = [
        ":version",
        "//client-gba:format",
        "//net/link",
        "//third_party:deflate",
        "//third_party/mgba",
        "//tools/gba/symbols:target",
    ],
)
