exports_files([
    ".clang-tidy",
    "LICENSE",
])

[alias(
    name = program.rpartition(":")[2],
    actual = program,
    visibility = ["//visibility:public"],
) for program in [
    "//tools/cli:framelock",
    "//tools/cli/gba:framelock-gba",
    "//tools/cli/server:framelock-server",
]]
