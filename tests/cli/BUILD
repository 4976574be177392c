[sh_test(
    name = script[:-len(".sh")],
    size = "medium",
    srcs = [script],
    data = [
        "suite.sh",
        "//tests/formats:tiled_fixtures",
        "//tools/cli:framelock",
    ],
    deps = ["//tests/support:shell"],
) for script in glob(["*_test.sh"])]
