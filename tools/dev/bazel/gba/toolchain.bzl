"""Debian's arm-none-eabi-g++, set up for the Game Boy Advance's CPU."""

load("@bazel_tools//tools/cpp:cc_toolchain_config_lib.bzl", "feature", "flag_group", "flag_set", "tool_path")

TOOL_PREFIX = "/usr/bin/arm-none-eabi-"

_CPU = ["-mcpu=arm7tdmi", "-mthumb"]

_FLAGS = [
    (
        ["assemble", "preprocess-assemble", "c++-compile"],
        _CPU + ["-O2", "-ffunction-sections", "-fdata-sections"],
    ),
    (["c++-compile"], ["-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics", "-Wno-psabi"]),
    (["c++-link-executable"], _CPU + ["-nostdlib", "-Wl,--gc-sections"]),
]

def _config_impl(ctx):
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        toolchain_identifier = "arm7tdmi",
        host_system_name = "local",
        target_system_name = "arm-none-eabi",
        target_cpu = "arm7tdmi",
        target_libc = "newlib",
        compiler = "gcc",
        abi_version = "eabi",
        abi_libc_version = "newlib",
        tool_paths = [
            tool_path(name = tool, path = TOOL_PREFIX + tool)
            for tool in ["ar", "cpp", "gcc", "gcov", "ld", "nm", "objdump", "strip"]
        ],
        cxx_builtin_include_directories = [
            "/usr/include/newlib",
            "/usr/lib/arm-none-eabi/include",
            "/usr/lib/gcc/arm-none-eabi",
        ],
        features = [feature(
            name = "arm7tdmi",
            enabled = True,
            flag_sets = [
                flag_set(actions = actions, flag_groups = [flag_group(flags = flags)])
                for actions, flags in _FLAGS
            ],
        )],
    )

arm7tdmi_toolchain_config = rule(implementation = _config_impl, provides = [CcToolchainConfigInfo])
