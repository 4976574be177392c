sh_library(
    name = "support",
    srcs = ["support.sh"],
    visibility = ["//tools/bench:__subpackages__"],
)
