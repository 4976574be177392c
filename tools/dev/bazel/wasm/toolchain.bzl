"""Debian's emscripten, set up for a module that needs no generated JavaScript."""

load(
    "@bazel_tools//tools/cpp:cc_toolchain_config_lib.bzl",
    "env_entry",
    "env_set",
    "feature",
    "flag_group",
    "flag_set",
    "tool_path",
)

_COMPILE = ["c-compile", "c++-compile", "preprocess-assemble"]

_LINK = ["c++-link-executable"]

_FLAGS = [
    # A float that is too large for an integer then converts as it does on x86-64.
    (_COMPILE, ["-DNDEBUG", "-mno-nontrapping-fptoint", "-mbulk-memory", "-msign-ext"]),
    # All but the emulator is compiled for size. emcc would then inline nothing, which is larger.
    (["c++-compile"], ["-Oz", "-finline-functions", "-flto"]),
    # Libraries that are only headers, such as fmt, come from the host's packages.
    (["c++-compile"], ["-fwasm-exceptions", "-idirafter", "/usr/include"]),
    (_LINK, [
        "-Oz",
        "-flto",
        "-fwasm-exceptions",
        "--no-entry",
        "-sSTANDALONE_WASM",
        "-sALLOW_MEMORY_GROWTH",
        "-sTOTAL_STACK=1MB",
        # The page provides the imports, and cannot load a module that has any others.
        "-sERROR_ON_UNDEFINED_SYMBOLS=0",
        "-sWARN_ON_UNDEFINED_SYMBOLS=0",
    ]),
]

_TOOLS = {"ar": "emar", "gcc": "emcc", "nm": "emnm", "strip": "true"}

def _config_impl(ctx):
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        toolchain_identifier = "wasm32",
        host_system_name = "local",
        target_system_name = "wasm32-unknown-emscripten",
        target_cpu = "wasm32",
        target_libc = "musl",
        compiler = "emscripten",
        abi_version = "emscripten",
        abi_libc_version = "musl",
        tool_paths = [
            tool_path(name = tool, path = "/usr/bin/" + _TOOLS.get(tool, "false"))
            for tool in ["ar", "cpp", "gcc", "gcov", "ld", "nm", "objdump", "strip"]
        ],
        cxx_builtin_include_directories = ["/usr/include", "/usr/lib", "/usr/share/emscripten"],
        features = [feature(
            name = "emscripten",
            enabled = True,
            flag_sets = [
                flag_set(actions = actions, flag_groups = [flag_group(flags = flags)])
                for actions, flags in _FLAGS
            ],
            # Only Debian's own node looks in that folder unasked.
            env_sets = [env_set(
                actions = _LINK,
                env_entries = [env_entry(key = "NODE_PATH", value = "/usr/share/nodejs")],
            )],
        )],
    )

emscripten_toolchain_config = rule(implementation = _config_impl, provides = [CcToolchainConfigInfo])
