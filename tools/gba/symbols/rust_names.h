#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace framelock::symbols {

// Reads both of Rust's manglings, and leaves out their hashes. Returns nothing for other symbols.
std::optional<std::string> demangle_rust(std::string_view symbol);

// Turns "<game::Hero<u8> as game::Scene>::run::<i32>" into "game::Hero::run".
std::string plain_rust_path(std::string_view demangled);

// #[agb::entry] gives the game's main a name with a hash, which changes with every edit. This
// turns that name back into "main".
std::string with_plain_main(std::string path);

}  // namespace framelock::symbols
