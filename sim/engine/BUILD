load("//tools/bazel:cc.bzl", "fl_library")

package(default_visibility = ["//:__subpackages__"])

# Both built-in cores behind one interface, for the console, the cable and the server.
fl_library(
    name = "engine",
    srcs = [
        "any_pack.cc",
        "any_world.cc",
        "engine.cc",
    ],
    hdrs = [
        "any_pack.h",
        "any_world.h",
        "engine.h",
        "objects.h",
    ],
    copts = [
        "-Wconversion",
        "-fno-exceptions",
        "-fno-rtti",
    ],
    deps = [
        "//sim:internal",
        "//sim/platformer",
    ],
)

# Only for the host.
fl_library(
    name = "state_fields",
    srcs = ["state_fields.cc"],
    hdrs = ["state_fields.h"],
    deps = [":engine"],
)
