#include "net/protocol/room_code.h"

#include <cctype>

namespace framelock::protocol {
namespace {

constexpr std::string_view alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

}  // namespace

std::string make_room_code(std::string_view random) {
  std::string code;
  for (const char byte : random)
    code += alphabet[static_cast<unsigned char>(byte) % alphabet.size()];
  return code;
}

std::optional<std::string> parse_room_code(std::string_view typed) {
  std::string code;
  for (const unsigned char character : typed) {
    if (character == '-' || std::isspace(character) != 0) continue;
    auto letter = static_cast<char>(std::toupper(character));
    if (letter == 'O') letter = '0';
    if (letter == 'I' || letter == 'L') letter = '1';
    if (alphabet.find(letter) == std::string_view::npos) return std::nullopt;
    code += letter;
  }
  if (code.size() != room_code_length) return std::nullopt;
  return code;
}

}  // namespace framelock::protocol
