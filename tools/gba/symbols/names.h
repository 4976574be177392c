#pragma once

#include <span>
#include <string>
#include <string_view>

namespace framelock::symbols {

// Returns a C++ or Rust symbol as its source spells it, with a function's parameters. Rust's hash,
// anonymous namespaces and a clone's suffix (.constprop.0) are left out.
std::string demangle(std::string_view symbol);

// Turns "void game::update(int) const" into "game::update", and "f(int)::count" into "f::count".
std::string without_signature(std::string_view demangled);

// Returns a symbol's name and scopes: with no signature, and in Rust with no trait or generics.
std::string plain_name(std::string_view symbol);

// Returns the last `count` parts of a name: "c" for one part of "a::b::c", and "b::c" for two.
std::string_view last_scopes(std::string_view name, std::size_t count);

// Returns whether `typed` is `name`, or the end of `name` after some "::".
bool ends_with_scopes(std::string_view name, std::string_view typed);

// Returns "did you mean ...?" for the nearest of these qualified names, or else `otherwise`.
std::string nearest_name(std::string_view typed, std::span<const std::string> names,
                         std::string_view otherwise);

}  // namespace framelock::symbols
