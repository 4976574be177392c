[sh_test(
    name = script[:-len(".sh")],
    size = "medium",
    srcs = [script],
    data = [
        "caps.sh",
        "suite.sh",
        "//tests/formats:tiled_fixtures",
        "//tests/frozen:files",
        "//tools/cli:framelock",
        "//tools/starter:libhop.so",
        "//tools/starter:origin.sh",
    ] + (["//tests/rom:walker-O2"] if script in ["game_limits_test.sh", "rom_test.sh"] else []),
    # ASan cannot start under a cap on memory.
    tags = ["no-asan"] if script.endswith("limits_test.sh") else [],
    deps = ["//tests/support:shell"],
) for script in glob(
    ["*_test.sh"],
    exclude = ["portable_test.sh"],
)]

sh_test(
    name = "portable_test",
    size = "small",
    srcs = ["portable_test.sh"],
    data = [
        "//tools/cli:framelock",
        "//tools/cli/server:framelock-server",
    ],
    # The sanitizers are shared libraries.
    tags = ["no-asan"],
    deps = ["//tests/support:shell"],
)
