# Compiles each .cc file alone: a slower build from nothing, and a quicker one after an edit.
config_setting(
    name = "keeps_units_apart",
    constraint_values = ["@platforms//os:linux"],
    define_values = {"framelock_units": "separate"},
    visibility = ["//:__subpackages__"],
)

config_setting(
    name = "skips_long_cases",
    define_values = {"framelock_cases": "short"},
    visibility = ["//:__subpackages__"],
)

# No sanitizer sees into the browser's module, and each configuration would compile it again.
config_setting(
    name = "leaves_module_out",
    define_values = {"framelock_module": "none"},
    visibility = ["//:__subpackages__"],
)

config_setting(
    name = "optimises_for_host",
    constraint_values = ["@platforms//os:linux"],
    values = {"compilation_mode": "opt"},
    visibility = ["//:__subpackages__"],
)

# ./dev test gives examples/game the program that it has already built.
config_setting(
    name = "reuses_built_program",
    define_values = {"framelock_program": "built"},
    visibility = ["//:__pkg__"],
)

# The digest makes Bazel copy the program again when it has changed.
genrule(
    name = "built_program",
    outs = ["built/framelock"],
    cmd = "cp '$(framelock_path)' $@  # $(framelock_digest)",
    executable = True,
    local = True,
    tags = ["manual"],
    visibility = ["//:__pkg__"],
)
