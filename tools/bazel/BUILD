# Compiles each .cc file alone: a slower build from nothing, and a quicker one after an edit.
config_setting(
    name = "keeps_units_apart",
    constraint_values = ["@platforms//os:linux"],
    define_values = {"framelock_units": "separate"},
    visibility = ["//:__subpackages__"],
)

config_setting(
    name = "optimises_for_host",
    constraint_values = ["@platforms//os:linux"],
    values = {"compilation_mode": "opt"},
    visibility = ["//:__subpackages__"],
)
