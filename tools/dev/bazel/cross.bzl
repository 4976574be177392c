"""Declares the console and the browser as platforms, and builds for them within a host build."""

# The host's flags are cleared, so that sanitizers never reach the other platform.
_SETTINGS = {
    "//command_line_option:collect_code_coverage": False,
    "//command_line_option:compilation_mode": "opt",
    "//command_line_option:copt": [],
    "//command_line_option:force_pic": False,
    "//command_line_option:linkopt": [],
}

_PLATFORMS = "//command_line_option:platforms"

def _to_platform_impl(_settings, attr):
    return dict(_SETTINGS.items() + [(_PLATFORMS, [attr.platform])])

_to_platform = transition(
    implementation = _to_platform_impl,
    inputs = [],
    outputs = _SETTINGS.keys() + [_PLATFORMS],
)

def _cross_files_impl(ctx):
    return [DefaultInfo(files = depset(ctx.files.srcs), runfiles = ctx.runfiles(ctx.files.srcs))]

_cross_files = rule(
    implementation = _cross_files_impl,
    attrs = {
        "platform": attr.string(),
        "srcs": attr.label_list(cfg = _to_platform),
        "_allowlist_function_transition": attr.label(
            default = "@bazel_tools//tools/allowlists/function_transition_allowlist",
        ),
    },
)

def gba_files(**kwargs):
    """The outputs of `srcs`, as compiled for the console."""
    _cross_files(platform = str(Label("//tools/dev/bazel/gba:platform")), **kwargs)

def wasm_files(**kwargs):
    """The outputs of `srcs`, as compiled for the browser."""
    _cross_files(platform = str(Label("//tools/dev/bazel/wasm:platform")), **kwargs)

def cross_platform(cpu, config):
    """This package's `platform`, its `toolchain`, and the setting `is_target`.

    Args:
      cpu: the name of the platform's processor, which runs no operating system.
      config: the label of the toolchain's configuration.
    """
    native.constraint_value(name = cpu, constraint_setting = "@platforms//cpu:cpu")
    constraints = [":" + cpu, "@platforms//os:none"]
    native.platform(name = "platform", constraint_values = constraints)
    native.config_setting(name = "is_target", constraint_values = constraints)

    # The compiler is the system's, so no file of the workspace belongs to it.
    native.filegroup(name = "no_files")
    native.cc_toolchain(
        name = "cc",
        all_files = ":no_files",
        compiler_files = ":no_files",
        dwp_files = ":no_files",
        linker_files = ":no_files",
        objcopy_files = ":no_files",
        strip_files = ":no_files",
        toolchain_config = config,
    )
    native.toolchain(
        name = "toolchain",
        target_compatible_with = constraints,
        toolchain = ":cc",
        toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
    )
