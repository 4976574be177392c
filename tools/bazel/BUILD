# Never on the console, whose linker script finds each object file by its name.
config_setting(
    name = "joins_units",
    constraint_values = ["@platforms//os:linux"],
    define_values = {"framelock_units": "joined"},
    visibility = ["//:__subpackages__"],
)
