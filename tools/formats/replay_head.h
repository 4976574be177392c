#pragma once

// The head is the lines with which a replay or a check says what is played.

#include <array>
#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/formats/replay.h"

namespace framelock::formats {

struct ReplayHead {
  struct Reference {
    std::string text;
    std::size_t line = 0;
  };

  Reference game;
  Reference level;
  Reference tuning;
  Starts starts;
  std::vector<KeyLine> keys;
  std::vector<Reference> saves;  // one for all seats, or one for each; no text for a blank chip
  int player_count = 1;
  bool is_pinned = false;
  Reference setup;  // a line with no text says `setup none`
};

// The parser's errors name no line, so the caller adds the line that it passed in.
class HeadParser {
 public:
  static constexpr std::array<std::string_view, 9> keywords{
      "version", "game", "level", "tuning", "start", "players", "key", "setup", "save"};

  HeadParser(std::string_view format, int newest_version)
      : format_(format), newest_version_(newest_version) {}

  // Parses a line, given its first word and the rest. Returns false unless the word is a keyword.
  bool take(std::string_view word, std::string_view rest, std::size_t line);

  // Throws unless the lines so far say what to play.
  void check(const std::filesystem::path& path) const;

  ReplayHead head;

 private:
  void parse_starts(std::string_view text, std::size_t line);
  void parse_saves(std::string_view text, std::size_t line);
  void parse_players(std::string_view text);
  void parse_key(std::string_view text, std::size_t line);

  std::string_view format_;
  int newest_version_;
  std::array<std::size_t, keywords.size()> line_of_{};
};

// Removes the comment, and trims the rest. A `#` within quotes starts no comment.
std::string_view without_comment(std::string_view text);

// Sets `first_line` to `line`. Throws if it is set already, as the keyword is then repeated.
void require_once(std::string_view keyword, std::size_t& first_line, std::size_t line);

// Throws for an unknown keyword, and suggests the nearest of the head's and the format's `own`.
[[noreturn]] void fail_on_keyword(std::string_view word, std::span<const std::string_view> own);

}  // namespace framelock::formats
