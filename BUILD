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

alias(
    name = "framelock",
    actual = select({
        "//tools/bazel:reuses_built_program": "//tools/bazel:built_program",
        "//conditions:default": "//tools/cli:framelock",
    }),
    visibility = ["//visibility:public"],
)

[alias(
    name = "framelock-" + program,
    actual = "//tools/cli/{0}:framelock-{0}".format(program),
    visibility = ["//visibility:public"],
) for program in [
    "gba",
    "server",
]]
