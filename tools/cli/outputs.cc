#include "tools/cli/outputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <map>
#include <string>
#include <vector>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/cli/output_kinds.h"
#include "tools/formats/game_file.h"
#include "tools/formats/kinds.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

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
  if (std::error_code ignored; fs::is_empty(file, ignored) || OutputKind::of(kind).matches(file))
    return;
  throw InputError(output,
                   fmt::format("this would replace a file that is not {}; choose another name, or "
                               "remove that file first",
                               OutputKind::of(kind).description));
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
