load("//tools/bazel:cc.bzl", "fl_binary")

# These make the manual's pictures.

fl_binary(
    name = "film",
    srcs = ["film.cc"],
    deps = [
        "//tools/cartridge",
        "//tools/emulator",
        "//tools/report/gif",
    ],
)

sh_binary(
    name = "link_in_mgba_qt",
    srcs = ["link_in_mgba_qt.sh"],
    data = [
        "//tools/cli:framelock",
        "//tools/cli/gba:framelock-gba",
    ],
)
