load("//tools/bazel:cc.bzl", "fl_library")

package(default_visibility = [
    "//:outermost",
    "//tools/live:__subpackages__",
])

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
        "//tools/formats/match",
        "//tools/machines",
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
        "//tools/levels",
        "//tools/machines",
        "//tools/machines/rom",
    ],
)
