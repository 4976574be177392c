"""Compiles Rust for the console with Debian's rustc, and with no Cargo."""

load("//tools/dev/bazel/gba:toolchain.bzl", "TOOL_PREFIX")

# Stable rustc compiles the standard library only with this variable.
_RUSTC = " ".join([
    "RUSTC_BOOTSTRAP=1 /usr/bin/{driver}",
    "--target=thumbv4t-none-eabi -Ctarget-cpu=arm7tdmi -Cforce-frame-pointers=yes -Copt-level=3 -g",
])

_START = "//tools/cli/starter:core/gba/start.s"
_MEMORY = "//tools/cli/starter:core/gba/memory.ld"

def rust_sysroot(name, builtins):
    """Builds core and alloc, for which Debian has only the source."""
    native.genrule(
        name = name,
        srcs = [builtins],
        outs = [
            "%s/lib/rustlib/thumbv4t-none-eabi/lib/lib%s.rlib" % (name, crate)
            for crate in ["core", "compiler_builtins", "alloc"]
        ],
        cmd = """
            library=/usr/lib/rustlib/src/rust/library
            edition=$$(sed -n 's/^edition = "\\(.*\\)"/\\1/p' $$library/core/Cargo.toml)
            compile() {{
              {rustc} --sysroot=$(RULEDIR)/{name} --edition=$$edition --cap-lints=allow \
                -Zforce-unstable-if-unmarked --crate-type=rlib --crate-name=$$1 $$2 \
                --out-dir=$(RULEDIR)/{name}/lib/rustlib/thumbv4t-none-eabi/lib
            }}
            compile core $$library/core/src/lib.rs
            compile compiler_builtins $<
            compile alloc $$library/alloc/src/lib.rs
        """.format(name = name, rustc = _RUSTC.format(driver = "rustc")),
    )

def rust_rom(name, srcs, engine, sysroot, flags, driver = "rustc", **kwargs):
    """Builds NAME.elf from the first of `srcs`, with `engine` as the crate agb."""
    native.genrule(
        name = name,
        srcs = srcs + [engine, sysroot, _START, _MEMORY],
        outs = [name + ".elf"],
        cmd = """
            work=$$(mktemp -d) && trap 'rm -r "$$work"' EXIT
            compile() {{
              {rustc} --sysroot=$(RULEDIR)/{sysroot} --edition=2024 -Dwarnings {flags} "$$@"
            }}
            compile --crate-type=rlib $(location {engine}) --out-dir="$$work"
            {prefix}gcc -mcpu=arm7tdmi -c $(location {start}) -o "$$work/start.o"
            compile $(location {main}) --extern=agb="$$work/libagb.rlib" -o "$$work/game.elf" \
              -Clinker={prefix}gcc -Clink-args="-mcpu=arm7tdmi -mthumb -nostdlib" \
              -Clink-args="-T $(location {memory}) $$work/start.o -lgcc"
            mv "$$work/game.elf" $@
        """.format(
            engine = engine,
            flags = flags,
            main = srcs[0],
            memory = _MEMORY,
            prefix = TOOL_PREFIX,
            rustc = _RUSTC.format(driver = driver),
            start = _START,
            sysroot = sysroot,
        ),
        **kwargs
    )
