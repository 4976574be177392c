load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:embed.bzl", "embedded_files")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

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
    deps = [
        ":texts",
        "//tools/maps",
    ],
)
