load("//tools/dev/bazel:cc.bzl", "fl_binary")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_binary(
    name = "rom_speed",
    srcs = ["rom_speed.cc"],
    args = [
        "replays",
        "tests/reference",
    ],
    data = [
        "//replays:files",
        "//tests/reference:files",
    ],
    tags = ["bench"],
    deps = [
        "//tests/client-gba:player",
        "//tools/cartridge",
    ],
)

fl_binary(
    name = "rollback_cycles",
    srcs = ["rollback_cycles.cc"],
    args = ["replays/players/derby-race.replay"],
    data = ["//replays:files"],
    tags = ["bench"],
    deps = [
        "//tests/client-gba:player",
        "//tests/sim/platformer:crowd",
        "//tools/cartridge",
    ],
)

sh_binary(
    name = "rom_writing",
    srcs = ["rom_writing.sh"],
    data = ["//tools/cli/gba:framelock-gba"],
    tags = ["bench"],
    deps = ["//tools/dev/bench:support"],
)
