load(":toolchain.bzl", "emscripten_toolchain_config")

package(default_visibility = ["//:__subpackages__"])

constraint_value(
    name = "wasm32",
    constraint_setting = "@platforms//cpu:cpu",
)

WASM = [
    ":wasm32",
    "@platforms//os:none",
]

platform(
    name = "platform",
    constraint_values = WASM,
)

config_setting(
    name = "is_target",
    constraint_values = WASM,
)

emscripten_toolchain_config(name = "config")

# The compiler is the system's, so no file of the workspace belongs to it.
filegroup(name = "no_files")

cc_toolchain(
    name = "cc",
    all_files = ":no_files",
    compiler_files = ":no_files",
    dwp_files = ":no_files",
    linker_files = ":no_files",
    objcopy_files = ":no_files",
    strip_files = ":no_files",
    toolchain_config = ":config",
)

toolchain(
    name = "toolchain",
    target_compatible_with = WASM,
    toolchain = ":cc",
    toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
)
