load("//tools/bazel:cc.bzl", "fl_library")

PRIVATE_HEADERS = [
    "alarm.h",
    "busy_wait.h",
    "game_pak.h",
    "mgba.h",
    "overlay_tracker.h",
    "save_chip.h",
    "sentry.h",
    "serial_port.h",
    "sound.h",
]

fl_library(
    name = "version",
    hdrs = ["version.h"],
    visibility = ["//:outermost"],
)

# The only code that sees mGBA.
fl_library(
    name = "emulator",
    srcs = glob(["*.cc"]) + PRIVATE_HEADERS,
    hdrs = glob(
        ["*.h"],
        exclude = PRIVATE_HEADERS + ["version.h"],
    ),
    visibility = [
        "//:outermost",
        "//tools/crosscheck:__pkg__",
        "//tools/demos:__pkg__",
        "//tools/live:__pkg__",
        "//tools/machines:__subpackages__",
    ],
    deps = [
        ":version",
        "//client-gba:format",
        "//net/link",
        "//third_party:deflate",
        "//third_party/mgba",
        "//tools/symbols:target",
    ],
)
