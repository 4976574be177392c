load("//tools/dev/bazel:cc.bzl", "fl_binary")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# These make the manual's pictures.

fl_binary(
    name = "film",
    srcs = ["film.cc"],
    deps = [
        "//tools/cartridge",
        "//tools/gba/emulator",
        "//tools/verify/report",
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

sh_binary(
    name = "pictures",
    srcs = ["pictures.sh"],
    data = [
        "pictures.js",
        ":film",
        "//replays:files",
    ],
    deps = [
        "//tests/tools/play/web/page:players",
        "//tools/dev/bench:support",
    ],
)
