# Tests run the commands of these pages.
exports_files(
    [
        "debugging.md",
        "tutorial.md",
    ],
    visibility = ["//tests:__subpackages__"],
)
