#pragma once

#include <span>
#include <string>
#include <string_view>

namespace framelock::symbols {

// A C++ or Rust symbol as its source spells it, with a function's parameters. Rust's hash,
// anonymous namespaces and a clone's suffix (.constprop.0) are left out.
std::string demangle(std::string_view symbol);

// "game::update" of "void game::update(int) const", and "f::count" of "f(int)::count".
std::string without_signature(std::string_view demangled);

// Whether `typed` is `name`, or its end after some "::".
bool ends_with_scopes(std::string_view name, std::string_view typed);

// "did you mean ...?" for the nearest of these qualified names, or `otherwise`.
std::string nearest_name(std::string_view typed, std::span<const std::string> names,
                         std::string_view otherwise);

}  // namespace framelock::symbols
