load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

PRIVATE_HEADERS = [
    "access_monitor.h",
    "bad_access_counter.h",
    "bus_hooks.h",
    "busy_wait.h",
    "cpu_clock.h",
    "cpu_hooks.h",
    "crc32.h",
    "game_pak.h",
    "iteration_trace.h",
    "loop_conditions.h",
    "mgba.h",
    "overlay_tracker.h",
    "save_chip.h",
    "serial_port.h",
    "sound.h",
    "stepper.h",
    "timer.h",
]

# The browser's build is otherwise compiled for size.
WASM_COPTS = ["-O3"]

# These need no emulator to be linked.
INTERFACE_HEADERS = [
    "target.h",
    "version.h",
]

fl_library(
    name = "interface",
    hdrs = INTERFACE_HEADERS,
)

# This is the only code that sees mGBA.
fl_library(
    name = "emulator",
    srcs = glob(["*.cc"]) + PRIVATE_HEADERS,
    hdrs = glob(
        ["*.h"],
        exclude = PRIVATE_HEADERS + INTERFACE_HEADERS,
    ),
    copts = select({
        "//tools/dev/bazel/wasm:is_target": WASM_COPTS,
        "//conditions:default": [],
    }),
    deps = [
        ":interface",
        "//third_party/mgba",
    ] + select({
        "//tools/dev/bazel/wasm:is_target": [":wasm"],
        "//conditions:default": [":host"],
    }),
)

PLATFORM_HEADERS = [
    "crc32.h",
    "mgba.h",
    "rom_image.h",
    "snapshot.h",
]

fl_library(
    name = "host",
    srcs = glob(["host/*.cc"]) + PLATFORM_HEADERS,
    visibility = ["//visibility:private"],
    deps = ["//third_party:deflate"],
)

fl_library(
    name = "wasm",
    srcs = glob(["wasm/*.cc"]) + PLATFORM_HEADERS,
    copts = WASM_COPTS,
    visibility = ["//tests:__subpackages__"],
    deps = ["//third_party/mgba"],
)
