exports_files([
    ".clang-tidy",
    "LICENSE",
])

alias(
    name = "core",
    actual = "//sim/core",
    visibility = ["//visibility:public"],
)

alias(
    name = "framelock",
    actual = select({
        "//tools/dev/bazel:reuses_built_program": "//tools/dev/bazel:built_program",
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
