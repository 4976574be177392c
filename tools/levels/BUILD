load("//tools/bazel:cc.bzl", "fl_library")
load("//tools/bazel:embed.bzl", "embedded_files")

# For each level, its name on a line, its text and a zero byte.
genrule(
    name = "joined",
    srcs = ["//replays:levels"],
    outs = ["joined.bin"],
    cmd = "for file in $(SRCS); do basename $$file .level; cat $$file; printf '\\0'; done >$@",
)

embedded_files(
    name = "texts",
    files = {":joined": "level_texts"},
)

fl_library(
    name = "levels",
    srcs = ["built_in.cc"],
    hdrs = ["built_in.h"],
    visibility = [
        "//:outermost",
        "//tools/cartridge:__pkg__",
        "//tools/import:__pkg__",
    ],
    deps = [
        ":texts",
        "//tools/formats:replay",
    ],
)
