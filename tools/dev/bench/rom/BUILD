load("//tools/dev/bazel/gba:toolchain.bzl", "TOOL_PREFIX")
load("//tools/dev/bazel:cc.bzl", "fl_binary")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

genrule(
    name = "poller",
    srcs = [
        "poller.c",
        "//tools/cli/starter:core/gba/memory.ld",
        "//tools/cli/starter:core/gba/start.s",
    ],
    outs = [
        "poller.elf",
        "poller.gba",
    ],
    cmd = """
        {prefix}gcc -g -O2 -mcpu=arm7tdmi -mthumb -ffreestanding -nostdlib \
            -T $(location //tools/cli/starter:core/gba/memory.ld) -o $(location poller.elf) \
            $(location //tools/cli/starter:core/gba/start.s) $(location poller.c) -lgcc
        {prefix}objcopy -O binary $(location poller.elf) $(location poller.gba)
    """.format(prefix = TOOL_PREFIX),
)

# This and rom_frames are manual, so that the tests do not need Debian's libmgba.
fl_binary(
    name = "bare_libmgba",
    srcs = [
        "bare_libmgba.cc",
        "cpu_time.h",
    ],
    tags = ["manual"],
    deps = [
        "//third_party:libmgba",
        "//third_party:zlib",
    ],
)

sh_binary(
    name = "rom_frames",
    srcs = ["rom_frames.sh"],
    data = [
        ":bare_libmgba",
        ":poller",
        ":traced_rom",
        "//tests/tools/machines/rom:walker-busy",
    ],
    tags = [
        "bench",
        "manual",
    ],
    deps = ["//tools/dev/bench:support"],
)

fl_binary(
    name = "traced_rom",
    srcs = [
        "cpu_time.h",
        "traced_rom.cc",
    ],
    deps = ["//tools/verify"],
)

fl_binary(
    name = "rom_seek",
    srcs = ["rom_seek.cc"],
    data = ["//tests/tools/machines/rom:walker-busy"],
    tags = ["bench"],
    deps = [
        "//tests/support",
        "//tools/play/desktop",
    ],
)

[sh_binary(
    name = name,
    srcs = [name + ".sh"],
    data = [
        "//tests/tools/machines/rom:walker-busy",
        "//tools/cli:framelock",
    ],
    tags = ["bench"],
    deps = ["//tools/dev/bench:support"],
) for name in [
    "rom_beatable",
    "rom_inspect",
    "rom_lock",
    "rom_suite",
    "rom_why",
]]

sh_binary(
    name = "rom_debug",
    srcs = ["rom_debug.sh"],
    data = [
        "//tests/tools/machines/rom:walker-O2",
        "//tests/tools/machines/rom:walker-busy",
        "//tools/cli:framelock",
    ],
    tags = ["bench"],
    deps = ["//tools/dev/bench:support"],
)
