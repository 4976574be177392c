#include "tools/gba/symbols/names.h"

#include <cxxabi.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>
#include <vector>

#include "tools/base/text.h"
#include "tools/gba/symbols/rust_names.h"

namespace framelock::symbols {
namespace {

std::string demangle_itanium(const std::string& symbol) {
  const std::unique_ptr<char, decltype(&std::free)> text(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  std::string name = text ? text.get() : symbol;
  constexpr std::string_view anonymous = "(anonymous namespace)::";
  for (auto at = name.find(anonymous); at != std::string::npos; at = name.find(anonymous)) {
    name.erase(at, anonymous.size());
  }
  return name;
}

}  // namespace

std::string demangle(std::string_view symbol) {
  if (auto rust = demangle_rust(symbol)) return std::move(*rust);
  std::string stem(symbol.substr(0, symbol.find('.', 1)));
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

std::string plain_name(std::string_view symbol) {
  const std::optional<std::string> rust = demangle_rust(symbol);
  return rust ? plain_rust_path(*rust) : without_signature(demangle(symbol));
}

std::string_view last_scopes(std::string_view name, std::size_t count) {
  std::size_t start = name.size();
  for (; count > 0; --count) {
    start = start == 0 ? std::string_view::npos : name.rfind("::", start - 1);
    if (start == std::string_view::npos) return name;
  }
  return name.substr(start + 2);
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
