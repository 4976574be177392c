load("//tools/bazel:cc.bzl", "fl_library")

# The only code that sees SDL.
fl_library(
    name = "window",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    # Or SDL.h brings in every x86 intrinsic, which is slow to compile.
    defines = ["SDL_DISABLE_IMMINTRIN_H"],
    visibility = ["//:outermost"],
    deps = [
        "//third_party:sdl2",
        "//tools/live",
        "//tools/live/remote",
    ],
)
