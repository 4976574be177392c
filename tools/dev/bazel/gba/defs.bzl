"""Builds targets for the Game Boy Advance from within a host build."""

load(":toolchain.bzl", "TOOL_PREFIX")

# The host's flags are cleared, so that sanitizers never reach the console.
_SETTINGS = {
    "//command_line_option:collect_code_coverage": False,
    "//command_line_option:compilation_mode": "opt",
    "//command_line_option:copt": [],
    "//command_line_option:force_pic": False,
    "//command_line_option:linkopt": [],
    "//command_line_option:platforms": [str(Label("//tools/dev/bazel/gba:platform"))],
}

def _to_gba_impl(_settings, _attr):
    return _SETTINGS

_to_gba = transition(implementation = _to_gba_impl, inputs = [], outputs = _SETTINGS.keys())

def _gba_files_impl(ctx):
    return [DefaultInfo(files = depset(ctx.files.srcs), runfiles = ctx.runfiles(ctx.files.srcs))]

gba_files = rule(
    doc = "The outputs of `srcs`, as compiled for the console.",
    implementation = _gba_files_impl,
    attrs = {
        "srcs": attr.label_list(cfg = _to_gba),
        "_allowlist_function_transition": attr.label(
            default = "@bazel_tools//tools/allowlists/function_transition_allowlist",
        ),
    },
)

def gba_image(name, binary, **kwargs):
    """NAME.bin: the bytes of a cc_binary as they lie in a cartridge."""
    gba_files(name = name + "_elf", srcs = [binary])
    native.genrule(
        name = name,
        srcs = [name + "_elf"],
        outs = [name + ".bin"],
        cmd = TOOL_PREFIX + "objcopy --output-target=binary $< $@",
        **kwargs
    )
