#include "net/protocol/names.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <utility>

#include "net/protocol/wire.pb.h"

namespace framelock::protocol {
namespace {

constexpr std::array<std::pair<char32_t, char32_t>, 8> forbidden_ranges{{
    {0x0000, 0x001F},      // controls
    {0x007F, 0x009F},      // controls
    {0x061C, 0x061C},      // the Arabic letter mark
    {0x200E, 0x200F},      // marks of direction
    {0x2028, 0x202E},      // line breaks, embeddings and overrides
    {0x2066, 0x206F},      // isolates, and old controls of shaping
    {0xD800, 0xDFFF},      // surrogates
    {0x110000, 0x1FFFFF},  // beyond Unicode
}};

// Returns the size of the first character, or 0 if a name may not hold it.
std::size_t allowed_bytes(std::string_view text) {
  constexpr std::array<char32_t, 5> least_of_size{0, 0, 0x80, 0x800, 0x10000};
  const auto first = static_cast<unsigned char>(text[0]);
  const auto ones = static_cast<std::size_t>(std::countl_one(first));
  const std::size_t size = std::max<std::size_t>(ones, 1);
  if (ones == 1 || size >= least_of_size.size() || size > text.size()) return 0;
  char32_t code = first & (0x7FU >> ones);
  for (const unsigned char next : text.substr(1, size - 1)) {
    if (std::countl_one(next) != 1) return 0;
    code = code << 6 | (next & 0x3FU);
  }
  const auto holds_it = [&](const auto& range) {
    return code >= range.first && code <= range.second;
  };
  return code < least_of_size[size] || std::ranges::any_of(forbidden_ranges, holds_it) ? 0 : size;
}

}  // namespace

std::string clean_name(std::string_view name) {
  std::string clean;
  while (!name.empty()) {
    const std::size_t size = allowed_bytes(name);
    if (clean.size() + size > max_name_bytes) break;
    clean += name.substr(0, size);
    name.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return clean;
}

std::string name_of(wire::Goodbye_Reason reason) {
  std::string name = wire::Goodbye::Reason_Name(reason);
  for (char& letter : name) letter = static_cast<char>(std::tolower(letter));
  return name;
}

}  // namespace framelock::protocol
