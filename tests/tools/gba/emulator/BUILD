load("//tools/dev/bazel/gba:toolchain.bzl", "TOOL_PREFIX")
load("//tools/dev/bazel:cc.bzl", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# Each ROM has its source and its flags.
ROMS = {
    "accesses": ("accesses", "-O2 -mthumb"),
    "bios_maths": ("bios_maths", "-O2 -mthumb"),
    "probe": ("probe", "-O2 -mthumb"),
    "stress": ("stress", "-O2 -mthumb"),
    "waits_arm_O0": ("waits", "-O0 -marm"),
    "waits_arm_O2": ("waits", "-O2 -marm"),
    "waits_thumb_O0": ("waits", "-O0 -mthumb"),
    "waits_thumb_O2": ("waits", "-O2 -mthumb"),
}

[genrule(
    name = name,
    srcs = [
        "programs/%s.c" % source,
        "programs/hardware.h",
        "//tools/cli/starter:core/gba/memory.ld",
        "//tools/cli/starter:core/gba/start.s",
    ],
    outs = [
        name + ".elf",
        name + ".gba",
    ],
    cmd = """
        {prefix}gcc -g {flags} -Wall -Wextra -Werror -mcpu=arm7tdmi -ffreestanding -nostdlib \
            -T $(location //tools/cli/starter:core/gba/memory.ld) -o $(location {name}.elf) \
            $(location //tools/cli/starter:core/gba/start.s) $(location programs/{source}.c) -lgcc
        {prefix}objcopy -O binary $(location {name}.elf) $(location {name}.gba)
    """.format(
        name = name,
        flags = flags,
        prefix = TOOL_PREFIX,
        source = source,
    ),
) for name, (source, flags) in ROMS.items()]

fl_test(
    name = "emulator_test",
    size = "medium",
    srcs = glob([
        "*_test.cc",
        "*.h",
    ]),
    data = [name + ".gba" for name in ROMS] + ["//tests/tools/machines/rom:link.gba"],
    deps = [
        "//third_party:zlib",
        "//third_party/mgba",
        "//tools/gba/emulator",
    ],
)

fl_test(
    name = "wasm_crc32_test",
    srcs = ["wasm/crc32_test.cc"],
    deps = [
        "//third_party:zlib",
        "//tools/gba/emulator:wasm",
    ],
)

sh_test(
    name = "hardware_test",
    size = "medium",
    srcs = ["hardware_test.sh"],
    data = [
        "probe.elf",
        "probe.gba",
        "//tools/cli:framelock",
    ],
    deps = ["//tests/support:shell"],
)

sh_test(
    name = "source_test",
    size = "small",
    srcs = ["source_test.sh"],
    data = [
        "//third_party:debian_source.sh",
        "//third_party/mgba:fetch.sh",
    ],
    deps = ["//tests/support:shell"],
)
