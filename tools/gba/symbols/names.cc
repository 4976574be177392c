#include "tools/gba/symbols/names.h"

#include <cxxabi.h>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <memory>
#include <optional>
#include <vector>

#include "tools/base/text.h"

namespace framelock::symbols {
namespace {

// Reads only plain paths in Rust's v0 scheme: "_R", "Nv" or "Nt" for each level, "C", the names.
std::optional<std::string> demangle_rust_path(std::string_view rest) {
  std::size_t levels = 1;
  for (rest.remove_prefix(2); rest.size() > 2 && rest[0] == 'N'; rest.remove_prefix(2)) ++levels;
  if (!rest.starts_with('C')) return std::nullopt;
  rest.remove_prefix(1);
  std::string name;
  for (; levels > 0; --levels) {
    if (rest.starts_with('s')) rest.remove_prefix(rest.find('_') + 1);
    std::size_t size = 0;
    const auto [end, error] = std::from_chars(rest.begin(), rest.end(), size);
    rest.remove_prefix(end - rest.begin());
    if (rest.starts_with('_')) rest.remove_prefix(1);
    if (error != std::errc{} || size == 0 || size > rest.size()) return std::nullopt;
    name += fmt::format("{}{}", name.empty() ? "" : "::", rest.substr(0, size));
    rest.remove_prefix(size);
  }
  return name;
}

std::string demangle_itanium(const std::string& symbol) {
  const std::unique_ptr<char, decltype(&std::free)> text(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  std::string name = text ? text.get() : symbol;
  constexpr std::string_view anonymous = "(anonymous namespace)::";
  for (auto at = name.find(anonymous); at != std::string::npos; at = name.find(anonymous)) {
    name.erase(at, anonymous.size());
  }
  constexpr std::size_t rust_hash_size = 19;  // "::h" and 16 digits
  const std::size_t hash = name.rfind("::h");
  if (hash != std::string::npos && hash + rust_hash_size == name.size() &&
      name.find_first_not_of("0123456789abcdef", hash + 3) == std::string::npos) {
    name.resize(hash);
  }
  return name;
}

std::string_view last_scopes(std::string_view name, std::size_t count) {
  std::size_t start = name.size();
  for (; count > 0; --count) {
    start = start == 0 ? std::string_view::npos : name.rfind("::", start - 1);
    if (start == std::string_view::npos) return name;
  }
  return name.substr(start + 2);
}

}  // namespace

std::string demangle(std::string_view symbol) {
  if (symbol.starts_with("_ZN") && symbol.find("17h") != std::string_view::npos) {
    // Rust's older scheme has dots within its names.
    return demangle_itanium(std::string(symbol.substr(0, symbol.find('.', symbol.rfind("17h")))));
  }
  std::string stem(symbol.substr(0, symbol.find('.', 1)));
  if (stem.starts_with("_R")) return demangle_rust_path(stem).value_or(stem);
  return stem.starts_with("_Z") ? demangle_itanium(stem) : stem;
}

std::string without_signature(std::string_view demangled) {
  if (demangled.find("operator") != std::string_view::npos) {
    return std::string(demangled.substr(0, demangled.rfind('(')));
  }
  std::string name;
  int angles = 0;
  int brackets = 0;
  bool in_qualifiers = false;
  for (const char c : demangled) {
    if (brackets == 0) angles += (c == '<') - (c == '>');
    if (angles == 0 && (c == '(' || c == ')')) {
      brackets += c == '(' ? 1 : -1;
      in_qualifiers = true;
    } else if (brackets == 0 && (!in_qualifiers || c == ':')) {
      in_qualifiers = false;
      name += c;
      if (c == ' ' && angles == 0) name.clear();  // that was a template's return type
    }
  }
  return name;
}

bool ends_with_scopes(std::string_view name, std::string_view typed) {
  if (!name.ends_with(typed)) return false;
  name.remove_suffix(typed.size());
  return name.empty() || name.ends_with("::");
}

std::string nearest_name(std::string_view typed, std::span<const std::string> names,
                         std::string_view otherwise) {
  // A slip in the name is likelier than one in its scopes, so those are dropped last.
  for (std::size_t count = std::ranges::count(typed, ':') / 2 + 1; count > 0; --count) {
    std::vector<std::string_view> ends;
    ends.reserve(names.size());
    for (const std::string& name : names) ends.push_back(last_scopes(name, count));
    const std::string advice = suggest(last_scopes(typed, count), ends);
    if (!advice.starts_with("did you mean")) continue;
    for (std::size_t i = 0; i < ends.size(); ++i) {
      if (advice.find(quote(ends[i])) != std::string::npos) {
        return fmt::format("did you mean '{}'?", names[i]);
      }
    }
  }
  return std::string(otherwise);
}

}  // namespace framelock::symbols
