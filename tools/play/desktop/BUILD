load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# This is the only code that sees SDL.
fl_library(
    name = "desktop",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    # Or SDL.h brings in every x86 intrinsic, which is slow to compile.
    defines = ["SDL_DISABLE_IMMINTRIN_H"],
    deps = [
        "//net/client:shell",
        "//third_party:sdl2",
        "//tools/cartridge",
        "//tools/play",
    ],
)
