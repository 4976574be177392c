# The header that a user's own physics is written against. docs/cores.md describes it.
cc_library(
    name = "core",
    hdrs = ["framelock_core.h"],
    includes = ["."],
    visibility = ["//:__subpackages__"],
)

exports_files(["framelock_core.h"])
