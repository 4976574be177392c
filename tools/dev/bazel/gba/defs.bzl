"""Builds targets for the Game Boy Advance from within a host build."""

load("//tools/dev/bazel:cross.bzl", _gba_files = "gba_files")
load(":toolchain.bzl", "TOOL_PREFIX")

gba_files = _gba_files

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
