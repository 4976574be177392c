exports_files([
    ".clang-tidy",
    "LICENSE",
])

alias(
    name = "framelock",
    actual = "//tools/cli:framelock",
    visibility = ["//visibility:public"],
)
