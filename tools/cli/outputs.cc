#include "tools/cli/outputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <exception>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/formats/game_file.h"
#include "tools/formats/kinds.h"
#include "tools/formats/replay_text.h"
#include "tools/formats/tuning.h"
#include "tools/formats/tuning_file.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

// These functions bypass `open_file`, so that looking at an output does not make it an input.
std::string first_bytes(const fs::path& file) {
  constexpr std::size_t most = 64 << 10;
  std::string bytes(most, '\0');
  std::ifstream stream(file, std::ios::binary);
  bytes.resize(static_cast<std::size_t>(stream.read(bytes.data(), most).gcount()));
  return bytes;
}

bool has_at(const fs::path& file, std::size_t offset, std::string_view mark) {
  const std::string bytes = first_bytes(file);
  return bytes.size() >= offset && std::string_view(bytes).substr(offset).starts_with(mark);
}

bool holds_replay(const fs::path& file) {
  if (formats::replay_files.has(file)) return true;
  std::ifstream text(file, std::ios::binary);
  formats::parse_replay(text, file, [](const formats::Step&) {});
  return true;
}

bool holds_tuning(const fs::path& file) {
  if (has_at(file, 0, "# Fitted by framelock feel") &&
      first_bytes(file).find("\n[keys]\n") != std::string::npos) {
    return true;
  }
  formats::parse_tuning(first_bytes(file), file);
  return true;
}

bool holds_junit(const fs::path& file) {
  const std::string text = first_bytes(file);
  const std::size_t root = text.find('<', text.starts_with("<?xml") ? 1 : 0);
  return text.starts_with('<') && root != std::string::npos &&
         std::string_view(text).substr(root).starts_with("<testsuite");
}

bool holds_json_results(const fs::path& file) {
  using Json = nlohmann::json;
  std::set<std::string> missing{"version", "passed", "replays"};
  const auto look = [&](int depth, Json::parse_event_t event, const Json& key) {
    if (event != Json::parse_event_t::key) return true;
    if (depth == 1) missing.erase(key.get<std::string>());
    return false;  // so that nothing is kept
  };
  std::ignore = Json::parse(std::ifstream(file), look, /*allow_exceptions=*/false);
  return missing.empty();
}

// A user's own page about framelock may have the same title, but hardly the same policy.
bool holds_page(const fs::path& file) {
  const std::string text = first_bytes(file);
  return text.starts_with("<!DOCTYPE html>") &&
         text.find("content=\"default-src 'none';") != std::string::npos &&
         text.find("<title>framelock") != std::string::npos;
}

bool holds_review(const fs::path& file) { return has_at(file, 0, "## framelock review\n"); }

bool holds_coverage(const fs::path& file) { return has_at(file, 0, "## framelock coverage\n"); }

bool holds_lcov(const fs::path& file) { return has_at(file, 0, "TN:framelock\n"); }

// Each line is a stack and a count.
bool holds_stacks(const fs::path& file) {
  const std::string text = first_bytes(file);
  std::vector<std::string_view> lines = split(text, '\n');
  lines.pop_back();
  const bool has_stack = text.find(';') != text.npos || text.starts_with("main ");
  return has_stack && !lines.empty() && std::ranges::all_of(lines, [](std::string_view line) {
           const std::size_t gap = line.rfind(' ');
           return gap != line.npos && !line.starts_with('#') && parse_integer(line.substr(gap + 1));
         });
}

// Our GIFs have no global palette, so the looping block directly follows the header.
bool holds_animation(const fs::path& file) {
  constexpr std::size_t header_bytes = 13;
  return has_at(file, 0, "GIF89a") && has_at(file, header_bytes, "\x21\xFF\x0BNETSCAPE2.0");
}

bool holds_pack(const fs::path& file) { return has_at(file, 0, "FLPK"); }

bool holds_own_rom(const fs::path& file) {
  constexpr std::size_t game_code_offset = 0xAC;
  // The first release's code began with 0.
  return has_at(file, game_code_offset, "2FLK") || has_at(file, game_code_offset, "0FLK");
}

struct OutputKind {
  std::string_view ending;
  std::string_view description;
  bool (*is_held_by)(const fs::path&);  // an InputError counts as false

  bool matches(const fs::path& file) const try {
    return is_held_by(file);
  } catch (const InputError&) {
    return false;
  }
};

// Returns the kind whose usual ending is `ending`. An output may have any name, so a file is told
// by what is in it.
const OutputKind& output_kind(std::string_view ending) {
  static constexpr std::array<OutputKind, 12> kinds{{
      {".replay", "a replay", holds_replay},
      {".toml", "a tuning", holds_tuning},
      {".xml", "a JUnit report", holds_junit},
      {".json", "framelock's JSON results", holds_json_results},
      {".html", "a page that framelock wrote", holds_page},
      {".md", "a review that framelock wrote", holds_review},
      {".coverage.md", "a summary of coverage that framelock wrote", holds_coverage},
      {".info", "an lcov file that framelock wrote", holds_lcov},
      {".folded", "folded stacks that framelock wrote", holds_stacks},
      {".gif", "an animation that framelock drew", holds_animation},
      {".pack", "a pack", holds_pack},
      {".gba", "a ROM of framelock's own game", holds_own_rom},
  }};
  return kinds.at(std::ranges::find(kinds, ending, &OutputKind::ending) - kinds.begin());
}

// Returns the ending by which a reader would recognise the file, or "".
std::string_view input_ending_of(const fs::path& path) {
  for (const formats::FileKind& kind : formats::file_kinds) {
    if (const std::string_view ending = kind.ending_of(path); !ending.empty()) return ending;
  }
  return "";
}

// Lists all of a game's files, as a command may have opened only some: the core but not the ROM.
std::vector<fs::path> files_named_by(const fs::path& game_file) try {
  const std::string_view ending = input_ending_of(game_file);
  std::error_code ignored;
  if ((!ending.empty() && ending != ".toml") || !fs::is_regular_file(game_file, ignored)) return {};
  const formats::GameFile game = formats::load_game_file(game_file);
  std::vector files{game.core.path, game.rom.path, game.elf.path, game.setup.path, game.save.path};
  for (const std::string& word : game.program) files.push_back(game_file.parent_path() / word);
  return files;
} catch (const InputError&) {
  return {};  // it is some other file
}

void check_is_only_output(const fs::path& output, const fs::path& file, std::string_view kind) {
  static std::map<fs::path, std::string> kinds;
  if (kinds.try_emplace(file, kind).first->second == kind) return;
  throw InputError(output, "two results would be written there; give each its own file");
}

void check_kind(const fs::path& output, const fs::path& file, std::string_view kind) {
  for (const fs::path& name : {output, file}) {
    // Results end in .json as maps do, so only what is inside can tell them apart.
    const std::string_view ending = input_ending_of(name);
    if (ending.empty() || ending == kind || ending == ".json") continue;
    throw InputError(output,
                     fmt::format("this would replace a {} file with a {} file; choose another name",
                                 ending, kind));
  }
  if (std::error_code ignored; fs::is_empty(file, ignored) || output_kind(kind).matches(file))
    return;
  throw InputError(output,
                   fmt::format("this would replace a file that is not {}; choose another name, or "
                               "remove that file first",
                               output_kind(kind).description));
}

}  // namespace

bool is_input(const fs::path& file) {
  const fs::path real = real_path(file);
  const auto is_it = [&](const fs::path& other) {
    std::error_code ignored;
    return fs::equivalent(real, other, ignored);
  };
  return std::ranges::any_of(files_read(), [&](const fs::path& read) {
    return is_it(read) || std::ranges::any_of(files_named_by(read), is_it);
  });
}

void check_output(const fs::path& output, std::string_view kind) {
  if (output.empty()) return;
  const fs::path file = real_path(output);
  std::error_code ignored;
  // Writing to a device or a pipe replaces nothing.
  if (fs::is_other(file, ignored)) return;
  check_is_only_output(output, file, kind);
  if (!fs::is_regular_file(file, ignored)) return;
  if (is_input(file)) {
    throw InputError(output, "this command reads it, so choose another file to write");
  }
  check_kind(output, file, kind);
}

void check_ending(const fs::path& output, std::string_view ending) {
  if (!has_ending(output, ending)) {
    throw InputError(output, fmt::format("the name of the output must end in {}", ending));
  }
}

void write_then_print(const std::function<void()>& write, const std::function<void()>& print) {
  std::exception_ptr failure;
  try {
    write();
  } catch (const InputError&) {
    failure = std::current_exception();
  }
  print();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace framelock::cli
