load("//tools/dev/bazel/gba:defs.bzl", "gba_image")
load("//tools/dev/bazel:cc.bzl", "fl_binary", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# The bytes that the ROM and the host's tools both read or write.
fl_library(
    name = "format",
    hdrs = glob(["format/*.h"]),
    deps = ["//sim/log"],
)

fl_library(
    name = "catalog",
    srcs = ["game/catalog.cc"],
    hdrs = ["game/catalog.h"],
    deps = [":format"],
)

# All that is tagged `manual` builds only for the console, through :program.

# ARM code in the fast memory, as the interrupt handler and readers of save RAM must be.
fl_library(
    name = "hardware",
    srcs = glob(["hardware/*.cc"]) + ["hardware/runtime.S"],
    hdrs = glob(["hardware/*.h"]),
    copts = ["-marm"],
    tags = ["manual"],
    deps = [
        ":format",
        "//net/link",
    ],
)

fl_library(
    name = "view",
    srcs = glob(
        ["view/*.cc"],
        exclude = ["view/actors.cc"],
    ),
    tags = ["manual"],
    deps = [":actors"],
)

# ARM code in the fast memory too: it divides every length, and Thumb has no long multiply.
fl_library(
    name = "actors",
    srcs = ["view/actors.cc"],
    hdrs = glob([
        "art/*.h",
        "view/*.h",
    ]),
    copts = ["-marm"],
    tags = ["manual"],
    deps = [":hardware"],
)

fl_binary(
    name = "game",
    srcs = glob(
        ["game/*"],
        exclude = ["game/catalog.*"],
    ) + [
        "hardware/start.S",
        "main.cc",
    ],
    linkopts = [
        "-T$(location hardware/memory.ld)",
        "-Wl,--no-warn-rwx-segments",
        "-lgcc",
    ],
    tags = ["manual"],
    deps = [
        "hardware/memory.ld",
        ":catalog",
        ":view",
    ],
)

# The ROM without its levels, which `framelock-gba rom` appends.
gba_image(
    name = "program",
    binary = ":game",
)
