load("//tools/dev/bazel:cc.bzl", "fl_binary")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_binary(
    name = "stalls",
    srcs = ["stalls.cc"],
    tags = ["bench"],
    deps = ["//tests/net/fake"],
)

fl_binary(
    name = "rom_sharing",
    srcs = ["rom_sharing.cc"],
    tags = ["bench"],
    deps = ["//tests/net/fake"],
)

fl_binary(
    name = "rom_rollback",
    srcs = ["rom_rollback.cc"],
    args = ["$(rootpath //tests/tools/machines/rom:link-busy.gba)"],
    data = ["//tests/tools/machines/rom:link-busy.gba"],
    tags = ["bench"],
    deps = [
        "//tests/net/fake",
        "//tools/play/desktop",
    ],
)

fl_binary(
    name = "server_load",
    srcs = [
        "crowd.cc",
        "crowd.h",
        "echo.cc",
        "echo.h",
        "flood.cc",
        "flood.h",
        "player.cc",
        "player.h",
        "server_load.cc",
    ],
    args = ["$(rootpath //tools/cli/server:framelock-server)"],
    data = ["//tools/cli/server:framelock-server"],
    tags = ["bench"],
    deps = [
        "//net/server:shell",
        "//tests/net/fake",
        "//tools/base",
    ],
)
