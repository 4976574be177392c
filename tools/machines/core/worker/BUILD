load("//tools/dev/bazel:cc.bzl", "fl_binary")
load("//tools/dev/bazel:embed.bzl", "embedded_files")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_binary(
    name = "framelock-core",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    linkopts = [
        "-s",
        # Each worker would otherwise look its functions up anew.
        "-Wl,-z,now",
        # A core that was linked without -lm finds it here.
        "-Wl,--push-state,--no-as-needed,-lm,--pop-state",
    ],
    deps = [
        "//tools/machines:core_protocol",
        "//tools/base:ipc",
        "//third_party:static_runtime",
    ],
)

# As a tool it is built without our sanitizers, which would clash with a core's own.
genrule(
    name = "plain",
    outs = ["framelock-core.plain"],
    cmd = "cp $(location :framelock-core) $@",
    tools = [":framelock-core"],
)

embedded_files(
    name = "program",
    files = {":plain": "core_worker"},
)
