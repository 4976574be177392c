"""The Bazel interface for other workspaces. docs/embedding.md describes it."""

load("//tools/dev/bazel:offline.bzl", _framelock_offline_repositories = "framelock_offline_repositories")
load("//tools/dev/bazel:replay_test.bzl", _replay_test = "replay_test")
load("//tools/dev/bazel:sources.bzl", _framelock_repositories = "framelock_repositories")

framelock_offline_repositories = _framelock_offline_repositories
framelock_repositories = _framelock_repositories
replay_test = _replay_test
