workspace(name = "framelock")

load("//:defs.bzl", "framelock_offline_repositories")

framelock_offline_repositories()
