load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:embed.bzl", "embedded_files")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# What `framelock init` writes.
fl_library(
    name = "starter",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        ":files",
        "//third_party:json",
        "//tools/verify",
    ],
)

# Two lines, a URL and a commit. They are empty unless ./dev built the program.
genrule(
    name = "origin",
    outs = ["origin.txt"],
    cmd = """
        for key in URL REVISION; do
          echo "$$(sed -n "s/^STABLE_FRAMELOCK_$$key //p" bazel-out/stable-status.txt)"
        done >$@
    """,
    stamp = True,
)

# For each file, its name on a line, its text and a zero byte.
[genrule(
    name = name + "_joined",
    srcs = glob([name + "/**"]),
    outs = [name + ".bin"],
    cmd = "for file in $(SRCS); do echo $${file##*starter/%s/}; cat $$file; printf '\\0'; done >$@" % name,
) for name in [
    "built_in",
    "core",
    "program",
    "rom",
]]

embedded_files(
    name = "files",
    files = {
        "workflow.yml": "starter_workflow",
        ":built_in_joined": "built_in_starter",
        ":core_joined": "core_starter",
        ":origin": "origin",
        ":program_joined": "program_starter",
        ":rom_joined": "rom_starter",
        "//sim/core:framelock_core.h": "core_header",
    },
)

# For the benchmarks, the tests and the linter.
cc_binary(
    name = "libhop.so",
    srcs = [
        "core/hop.c",
        "core/hop.h",
    ],
    copts = [
        "-std=c99",
        "-pedantic",
        "-Wall",
        "-Wextra",
    ],
    linkshared = True,
    deps = ["//sim/core"],
)

exports_files(glob(["core/**"]) + ["origin.sh"])
