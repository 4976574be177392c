#pragma once

// Helpers for reading JSON maps. The parser keeps no positions, so only a syntax error has a line.

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tools/base/error.h"
#include "tools/maps/map.h"

namespace framelock::maps::json {

using Json = nlohmann::json;

// Returns null if there is no such member.
inline const Json& member(const Json& object, const char* name) {
  static const Json none;
  const auto found = object.find(name);
  return found == object.end() ? none : *found;
}

// These treat null as a missing member, and throw if the member has another type.

inline const Json::array_t& list(const Json& object, const char* name) {
  static const Json::array_t none;
  const Json& value = member(object, name);
  return value.is_null() ? none : value.get_ref<const Json::array_t&>();
}

inline double number(const Json& object, const char* name, double otherwise = 0) {
  const Json& value = member(object, name);
  return value.is_null() ? otherwise : value.get<double>();
}

inline std::int64_t integer(const Json& object, const char* name) {
  return to_integer(number(object, name), name);
}

inline std::string text(const Json& object, const char* name) {
  const Json& value = member(object, name);
  return value.is_null() ? "" : value.get<std::string>();
}

// Returns a single value, such as true or 3, as text. Returns "" for null, arrays and objects.
inline std::string spelled(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  return value.is_number() || value.is_boolean() ? value.dump() : "";
}

// Parses a file that `editor` should have written, and passes it to `reader`.
auto read(std::string_view bytes, const std::filesystem::path& path, std::string_view editor,
          const auto& reader) {
  // Drops the library's "[json.exception...]" tag.
  const auto reason = [](const Json::exception& error) {
    const std::string_view what = error.what();
    return what.substr(what.find("] ") + 2, 200);
  };
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    throw InputError(path, 1, "this is UTF-16; save it as UTF-8");
  }
  try {
    return at_line(path, 1, [&] { return reader(Json::parse(bytes)); });
  } catch (const Json::parse_error& error) {
    const auto line = 1 + std::ranges::count(bytes.substr(0, error.byte - 1), '\n');
    throw InputError(path, static_cast<std::size_t>(line),
                     fmt::format("broken JSON: {}", reason(error)));
  } catch (const Json::exception& error) {
    throw InputError(path, 1,
                     fmt::format("this is not as {} writes it: {}", editor, reason(error)));
  }
}

}  // namespace framelock::maps::json
