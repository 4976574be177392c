load("//:defs.bzl", "replay_test")
load("//tools/dev/bazel/gba:toolchain.bzl", "TOOL_PREFIX")
load("//tools/dev/bazel:cc.bzl", "fl_library", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# Each is a program and its flags.
BUILDS = {
    "link": ("link.c", "-O2"),
    "link-busy": ("link.c", "-O2 -DBUSY_HALF"),
    "walker-O0": ("walker.c", "-O0"),
    "walker-O2": ("walker.c", "-O2"),
    "walker-busy": ("walker.c", "-O2 -DBUSY"),
    "walker-lto": ("walker.c", "-O2 -flto"),
    "walker-odd": ("walker.c", "-O2 -DODD_READS"),
    "walker-slow": ("walker.c", "-O2 -DSLOW_BOOT"),
}

[genrule(
    name = name,
    srcs = [
        "programs/" + source,
        "programs/gba.h",
        "//tools/cli/starter:core/gba/memory.ld",
        "//tools/cli/starter:core/gba/start.s",
    ],
    outs = [
        name + ".elf",
        name + ".gba",
    ],
    cmd = """
        {prefix}gcc -g -Wall -Wextra -Werror -mcpu=arm7tdmi -mthumb -ffreestanding -nostdlib {flags} \
            -T $(location //tools/cli/starter:core/gba/memory.ld) -o $(location {name}.elf) \
            $(location //tools/cli/starter:core/gba/start.s) $(location programs/{source}) -lgcc
        {prefix}objcopy -O binary $(location {name}.elf) $(location {name}.gba)
    """.format(
        name = name,
        flags = flags,
        prefix = TOOL_PREFIX,
        source = source,
    ),
) for name, (source, flags) in BUILDS.items()]

fl_library(
    name = "games",
    srcs = ["games.cc"],
    hdrs = ["games.h"],
    copts = ["-O0", "-U_FORTIFY_SOURCE"],
    deps = [
        "//tests/support",
        "//third_party:catch2",
        "//tools/verify",
    ],
)

fl_test(
    name = "rom_test",
    size = "medium",
    srcs = glob(["*_test.cc"]),
    data = BUILDS.keys() + ["//tests/tools/gba/emulator:stress.gba"],
    deps = [
        ":games",
        "//tools/verify",
    ],
)

sh_test(
    name = "commands_test",
    size = "medium",
    srcs = ["commands_test.sh"],
    data = [
        "walker-O2",
        "walker-slow",
        "//tests/tools/machines:games.sh",
        "//tools/cli:framelock",
        "//tools/cli/gba:framelock-gba",
    ],
    deps = ["//tests/support:shell"],
)

sh_library(
    name = "tiny_games",
    srcs = ["tiny_games.sh"],
    data = [
        "programs/gba.h",
        "programs/hopper.c",
        "//tests/tools/machines:games.sh",
        "//tools/cli:framelock",
        "//tools/cli/starter:core/gba/memory.ld",
        "//tools/cli/starter:core/gba/start.s",
    ],
    deps = ["//tests/support:shell"],
)

[sh_test(
    name = name,
    size = "medium",
    srcs = [name + ".sh"],
    data = ["png_tool.py"],
    deps = [":tiny_games"],
) for name in [
    "budget_test",
    "builds_test",
    "first_minutes_test",
    "screens_test",
    "structs_test",
    "trust_test",
]]

# A ROM and a core that Bazel builds.
replay_test(
    name = "built_games_test",
    srcs = [
        "hop.replay",
        "sky.replay",
        "walk.replay",
    ],
    data = [
        "hop.toml",
        "to-level.setup",
        "walker.toml",
        "walker-O2.elf",
        "//tools/cli/starter:libhop.so",
    ],
)
