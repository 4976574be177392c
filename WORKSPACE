workspace(name = "framelock")

load("//:defs.bzl", "framelock_offline_repositories")

framelock_offline_repositories()

register_toolchains(
    "//tools/dev/bazel/gba:toolchain",
    "//tools/dev/bazel/wasm:toolchain",
)
