workspace(name = "framelock")

load("//tools/bazel:offline.bzl", "framelock_offline_repositories")

framelock_offline_repositories()

register_toolchains("//tools/bazel/gba:toolchain")
