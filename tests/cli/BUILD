[sh_test(
    name = script[:-len(".sh")],
    size = "medium",
    srcs = [script],
    data = [
        "suite.sh",
        "//tests/formats:tiled_fixtures",
        "//tests/frozen:files",
        "//tools/cli:framelock",
        "//tools/starter:libhop.so",
        "//tools/starter:origin.sh",
    ] + (["//tests/rom:walker-O2"] if script == "rom_test.sh" else []),
    # ASan cannot start under a cap on memory.
    tags = ["no-asan"] if script == "limits_test.sh" else [],
    deps = ["//tests/support:shell"],
) for script in glob(["*_test.sh"])]
