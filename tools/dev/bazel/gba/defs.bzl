"""Turns a program for the Game Boy Advance into the bytes of a cartridge."""

load("//tools/dev/bazel:cross.bzl", "gba_files")
load(":toolchain.bzl", "TOOL_PREFIX")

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
