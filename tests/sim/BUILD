load("//tools/bazel/gba:defs.bzl", "gba_files")

gba_files(
    name = "core_for_gba",
    srcs = ["//sim:internal"],
)
