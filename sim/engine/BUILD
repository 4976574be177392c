load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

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
