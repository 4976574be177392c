load("//tools/dev/bazel/gba:toolchain.bzl", "TOOL_PREFIX")
load("//tools/dev/bazel:cc.bzl", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

CARTRIDGE = " -Wl,--defsym=image_start=0x08000000"

BUILDS = {
    "O0-dwarf4": "-O0 -gdwarf-4" + CARTRIDGE,
    "O0-dwarf5": "-O0 -gdwarf-5" + CARTRIDGE,
    "O2-dwarf4": "-O2 -gdwarf-4" + CARTRIDGE,
    "O2-dwarf5": "-O2 -gdwarf-5" + CARTRIDGE,
    "arm": "-O2 -g -marm" + CARTRIDGE,
    "in-vendor": "-O2 -g -fdebug-prefix-map=$$PWD=/home/vendor/bn_game" + CARTRIDGE,
    "lto-dwarf4": "-O2 -flto -gdwarf-4" + CARTRIDGE,
    "lto-dwarf5": "-O2 -flto -gdwarf-5" + CARTRIDGE,
    "multiboot": "-O2 -Wl,--defsym=image_start=0x02000000",
    "no-dwarf": "-O2" + CARTRIDGE,
    "not-gba": "-O2 -Wl,--defsym=image_start=0x8000",
    "stripped": "-O2 -s" + CARTRIDGE,
}

[genrule(
    name = name,
    srcs = glob(["program/*"]),
    outs = [
        name + ".elf",
        name + ".gba",
    ],
    cmd = """
        {prefix}gcc -mcpu=arm7tdmi -mthumb -fno-exceptions -ffunction-sections -fdata-sections \
            -nostdlib -Wl,--gc-sections,--no-warn-rwx-segments {flags} \
            -T $(location program/link.ld) $(location program/start.s) \
            $(location program/game.cpp) $(location program/left.c) $(location program/right.c) \
            -o $(location {name}.elf)
        {prefix}objcopy -O binary $(location {name}.elf) $(location {name}.gba)
    """.format(
        name = name,
        flags = flags,
        prefix = TOOL_PREFIX,
    ),
) for name, flags in BUILDS.items()]

fl_test(
    name = "symbols_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    data = BUILDS.keys(),
    deps = [
        "//tests/support",
        "//third_party/mgba",
        "//tools/gba/emulator",
        "//tools/gba/symbols",
    ],
)
