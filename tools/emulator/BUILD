load("//tools/bazel:cc.bzl", "fl_library")

PRIVATE_HEADERS = [
    "alarm.h",
    "mgba.h",
    "serial_port.h",
    "sentry.h",
]

# The only code that sees libmgba.
fl_library(
    name = "emulator",
    srcs = glob(["*.cc"]) + PRIVATE_HEADERS,
    hdrs = glob(
        ["*.h"],
        exclude = PRIVATE_HEADERS,
    ),
    visibility = [
        "//:outermost",
        "//tools/crosscheck:__pkg__",
        "//tools/demos:__pkg__",
        "//tools/live:__pkg__",
        "//tools/machines:__subpackages__",
    ],
    deps = [
        "//client-gba:format",
        "//net/link",
        "//third_party:libdl",
        "//third_party:zlib",
        "//tools/formats:base",
        "//tools/symbols:target",
    ],
)
