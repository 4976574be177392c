load("//tools/bazel:cc.bzl", "fl_library")

package(default_visibility = [
    "//:outermost",
    "//tools/live:__pkg__",
])

fl_library(
    name = "wins",
    hdrs = ["wins.h"],
    deps = ["//sim"],
)

fl_library(
    name = "import",
    srcs = [
        "import.cc",
        "shipped_rom.cc",
        "shipped_rom.h",
    ],
    hdrs = ["import.h"],
    deps = [
        ":wins",
        "//tools/formats",
        "//tools/formats/movies",
        "//tools/levels",
        "//tools/machines",
    ],
)
