# Visibility cannot keep these apart, since //sim and the libraries are open to every layer.
[genquery(
    name = name + "_deps",
    expression = "deps(%s)" % target,
    opts = ["--noimplicit_deps"],
    scope = [target],
) for name, target in {
    "emulator": "//tools/gba/emulator",
    "formats": "//tools/formats",
}.items()]

sh_test(
    name = "layers_test",
    size = "small",
    srcs = ["layers_test.sh"],
    data = [
        ":emulator_deps",
        ":formats_deps",
    ],
    deps = ["//tests/support:shell"],
)
