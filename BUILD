exports_files([
    ".clang-tidy",
    "LICENSE",
])

# What may use any layer. Each package names the other layers that stand on it.
package_group(
    name = "outermost",
    packages = [
        "//tests/...",
        "//tools/bench/...",
        "//tools/cli/...",
    ],
)

alias(
    name = "core",
    actual = "//sim/core",
    visibility = ["//visibility:public"],
)

[alias(
    name = program.rpartition(":")[2],
    actual = program,
    visibility = ["//visibility:public"],
) for program in [
    "//tools/cli:framelock",
    "//tools/cli/gba:framelock-gba",
    "//tools/cli/server:framelock-server",
]]
