filegroup(
    name = "levels",
    srcs = glob(["levels/*.level"]),
    visibility = ["//:__subpackages__"],
)
