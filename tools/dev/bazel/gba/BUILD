load("//tools/dev/bazel:cross.bzl", "cross_platform")
load(":toolchain.bzl", "arm7tdmi_toolchain_config")

package(default_visibility = ["//:__subpackages__"])

arm7tdmi_toolchain_config(name = "config")

cross_platform(
    config = ":config",
    cpu = "arm7tdmi",
)
