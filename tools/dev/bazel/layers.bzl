"""The direction of dependencies, which Bazel enforces through each package's visibility."""

_FILES = ["sim", "tools/base", "tools/formats", "tools/maps"]

_GAMES = _FILES + ["net/protocol", "tools/gba", "tools/machines"]

# What each folder may use, besides itself.
_USES = {
    "sim": [],
    "net/link": ["sim"],
    "net/protocol": ["sim"],
    "net/secure": ["net/protocol"],
    "net/client": ["sim", "net/link", "net/protocol", "net/secure"],
    "net/rollback": ["sim", "net/link", "net/client"],
    "net/server": ["sim", "net/link", "net/protocol", "net/secure"],
    "client-gba": ["sim", "net/link"],
    "tools/base": [],
    "tools/formats": ["sim", "tools/base"],
    "tools/maps": ["sim", "tools/base", "tools/formats"],
    "tools/gba/emulator": [],
    "tools/gba/symbols": ["tools/base", "tools/gba/emulator"],
    "tools/machines": _GAMES,
    "tools/observe": _GAMES,
    "tools/verify": _GAMES + ["tools/observe"],
    "tools/search": _GAMES + ["tools/observe", "tools/verify"],
    # Reports show the feel, and a review runs checks.
    "tools/verify/report": ["tools/search"],
    "tools/verify/review": ["tools/search"],
    "tools/inspect": _GAMES + ["tools/observe", "tools/verify", "tools/search"],
    "tools/cartridge": _GAMES + ["client-gba", "net/link", "tools/verify"],
    "tools/play": _GAMES + ["client-gba", "net", "tools/cartridge"],
    "tools/cli": ["sim", "net", "tools"],
    "tools/dev": ["sim", "net", "client-gba", "tools", "tests"],
    "tests": ["sim", "net", "client-gba", "tools"],
}

def layer_users():
    """The folders that may use this package."""
    package = native.package_name() + "/"
    return ["//:__pkg__"] + [
        "//%s:__subpackages__" % user
        for user, used in _USES.items()
        if any([package.startswith(folder + "/") for folder in used + [user]])
    ]
