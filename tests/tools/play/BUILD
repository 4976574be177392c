load("//tools/dev/bazel:cc.bzl", "fl_library", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_library(
    name = "fakes",
    hdrs = glob(["*.h"]),
    deps = [
        "//tests/support",
        "//tools/play/desktop",
    ],
)

fl_test(
    name = "play_test",
    size = "medium",
    srcs = glob(["*_test.cc"]),
    data = [
        "//tests/tools/machines/rom:link",
        "//tests/tools/machines/rom:walker-O2",
        "//tests/tools/machines/rom:walker-slow",
    ],
    deps = [
        ":fakes",
        "//tests/client-gba:player",
        "//tests/net/fake",
        "//tests/tools/machines/rom:games",
    ],
)

sh_test(
    name = "rooms_test",
    size = "medium",
    srcs = ["rooms_test.sh"],
    data = [
        "//replays:files",
        "//tests/net:lossy_proxy",
        "//tools/cli/gba:framelock-gba",
    ],
    shard_count = 3,
    deps = ["//tests/net:serving"],
)

sh_test(
    name = "rom_rooms_test",
    size = "medium",
    srcs = ["rom_rooms_test.sh"],
    data = [
        "//tests/net:lossy_proxy",
        "//tests/tools/machines/rom:link",
        "//tests/tools/machines/rom:walker-O2",
        "//tests/tools/machines/rom:walker-odd",
        "//tools/cli/gba:framelock-gba",
    ],
    deps = ["//tests/net:serving"],
)

sh_test(
    name = "window_test",
    size = "medium",
    srcs = ["window_test.sh"],
    data = [
        "//tests/tools/machines/rom:walker-O2",
        "//tools/cli/gba:framelock-gba",
    ],
    deps = ["//tests/net:serving"],
)
