load("//:defs.bzl", "replay_test")
load("//tools/bazel:cc.bzl", "fl_test")
load("//tools/bazel/gba:toolchain.bzl", "TOOL_PREFIX")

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
        "//tools/starter:core/gba/memory.ld",
        "//tools/starter:core/gba/start.s",
    ],
    outs = [
        name + ".elf",
        name + ".gba",
    ],
    cmd = """
        {prefix}gcc -g -Wall -Wextra -Werror -mcpu=arm7tdmi -mthumb -ffreestanding -nostdlib {flags} \
            -T $(location //tools/starter:core/gba/memory.ld) -o $(location {name}.elf) \
            $(location //tools/starter:core/gba/start.s) $(location programs/{source}) -lgcc
        {prefix}objcopy -O binary $(location {name}.elf) $(location {name}.gba)
    """.format(
        name = name,
        flags = flags,
        prefix = TOOL_PREFIX,
        source = source,
    ),
    visibility = ["//:outermost"],
) for name, (source, flags) in BUILDS.items()]

fl_test(
    name = "rom_test",
    size = "medium",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    data = BUILDS.keys() + ["//tests/console:stress.gba"],
    deps = [
        "//tests/support",
        "//tools/harness",
        "//tools/live",
    ],
)

sh_test(
    name = "commands_test",
    size = "medium",
    srcs = ["commands_test.sh"],
    data = [
        "walker-O2",
        "walker-slow",
        "//tests/machines:games.sh",
        "//tools/cli:framelock",
        "//tools/cli/gba:framelock-gba",
    ],
    deps = ["//tests/support:shell"],
)

[sh_test(
    name = name,
    size = "medium",
    srcs = [name + ".sh"],
    data = [
        "programs/gba.h",
        "tiny_games.sh",
        "//tests/machines:games.sh",
        "//tools/cli:framelock",
        "//tools/starter:core/gba/memory.ld",
        "//tools/starter:core/gba/start.s",
    ],
    deps = ["//tests/support:shell"],
) for name in [
    "builds_test",
    "trust_test",
]]

# A ROM and a core that Bazel builds.
replay_test(
    name = "built_games_test",
    srcs = [
        "hop.replay",
        "walk.replay",
    ],
    data = [
        "hop.toml",
        "to-level.setup",
        "walker.toml",
        "walker-O2.elf",
        "//tools/starter:libhop.so",
    ],
)
