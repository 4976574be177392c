load("//tools/dev/bazel:cross.bzl", "cross_platform")
load(":toolchain.bzl", "emscripten_toolchain_config")

package(default_visibility = ["//:__subpackages__"])

emscripten_toolchain_config(name = "config")

cross_platform(
    config = ":config",
    cpu = "wasm32",
)
