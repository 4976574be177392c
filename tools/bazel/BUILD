config_setting(
    name = "joins_units",
    define_values = {"framelock_units": "joined"},
    visibility = ["//:__subpackages__"],
)
