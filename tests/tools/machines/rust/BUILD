load("//tools/dev/bazel:layers.bzl", "layer_users")
load(":rust_rom.bzl", "rust_rom", "rust_sysroot")

package(default_visibility = layer_users())

rust_sysroot(
    name = "sysroot",
    builtins = "program/builtins.rs",
)

SOURCES = [
    "program/game.rs",
    "program/scenes.rs",
]

# These are the two profiles of agb's template. Each has another of Rust's two ways to mangle names.
PROFILES = {
    "dev": "-Cdebug-assertions -Ccodegen-units=256 -Zunstable-options -Csymbol-mangling-version=legacy",
    "release": "-Clto=fat -Csymbol-mangling-version=v0",
}

[rust_rom(
    name = name,
    srcs = SOURCES,
    engine = "program/agb.rs",
    flags = flags,
    sysroot = "sysroot",
) for name, flags in PROFILES.items()]

rust_rom(
    name = "walls",
    srcs = ["program/walls.rs"],
    engine = "program/agb.rs",
    flags = PROFILES["release"],
    sysroot = "sysroot",
)

# `./dev lint` builds this.
rust_rom(
    name = "clippy",
    srcs = SOURCES,
    driver = "clippy-driver",
    engine = "program/agb.rs",
    flags = "",
    sysroot = "sysroot",
    tags = ["manual"],
)

[sh_test(
    name = name + "_test",
    size = "medium",
    srcs = ["agb_test.sh"],
    args = [name],
    data = [
        name + ".elf",
        "//tests/tools/machines:games.sh",
        "//tools/cli:framelock",
    ],
    deps = ["//tests/support:shell"],
) for name in PROFILES]
