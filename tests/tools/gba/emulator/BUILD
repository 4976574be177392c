load("//tools/dev/bazel/gba:toolchain.bzl", "TOOL_PREFIX")
load("//tools/dev/bazel:cc.bzl", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

[genrule(
    name = name,
    srcs = [
        "programs/%s.c" % name,
        "programs/hardware.h",
        "//tools/cli/starter:core/gba/memory.ld",
        "//tools/cli/starter:core/gba/start.s",
    ],
    outs = [
        name + ".elf",
        name + ".gba",
    ],
    cmd = """
        {prefix}gcc -g -O2 -Wall -Wextra -Werror -mcpu=arm7tdmi -mthumb -ffreestanding -nostdlib \
            -T $(location //tools/cli/starter:core/gba/memory.ld) -o $(location {name}.elf) \
            $(location //tools/cli/starter:core/gba/start.s) $(location programs/{name}.c) -lgcc
        {prefix}objcopy -O binary $(location {name}.elf) $(location {name}.gba)
    """.format(
        name = name,
        prefix = TOOL_PREFIX,
    ),
) for name in [
    "probe",
    "stress",
]]

fl_test(
    name = "emulator_test",
    size = "medium",
    srcs = glob(["*_test.cc"]),
    data = [
        "stress.gba",
        "//tests/tools/machines/rom:link.gba",
    ],
    deps = [
        "//third_party:zlib",
        "//third_party/mgba",
        "//tools/gba/emulator",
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
    data = ["//third_party/mgba:fetch.sh"],
    deps = ["//tests/support:shell"],
)
