load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_library(
    name = "wins",
    hdrs = ["wins.h"],
    deps = ["//sim"],
)

fl_library(
    name = "linked_rom",
    srcs = ["linked_rom.cc"],
    hdrs = ["linked_rom.h"],
    deps = [
        "//tools/machines/loader",
        "//tools/machines/rom",
    ],
)

fl_library(
    name = "import",
    srcs = [
        "import.cc",
        "rom_match.cc",
        "rom_match.h",
        "shipped_rom.cc",
        "shipped_rom.h",
    ],
    hdrs = ["import.h"],
    deps = [
        ":linked_rom",
        ":wins",
        "//tools/formats",
        "//tools/formats/movies",
        "//tools/machines/levels",
        "//tools/machines/loader",
        "//tools/machines/rom",
    ],
)
