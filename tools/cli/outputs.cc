#include "tools/cli/outputs.h"

#include <fmt/core.h>

#include <exception>
#include <nlohmann/json.hpp>

#include "tools/formats/error.h"
#include "tools/formats/game_file.h"
#include "tools/formats/kinds.h"
#include "tools/formats/level.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

// Results end in .json too, so only what is inside tells a map, a tileset or a template.
bool holds_part_of_map(const fs::path& path) {
  using Json = nlohmann::json;
  bool is_found = false;
  const auto look = [&](int depth, Json::parse_event_t event, const Json& key) {
    if (event != Json::parse_event_t::key) return true;
    for (const char* telling : {"tilewidth", "layers", "tiles", "object", "levels", "__header__"}) {
      is_found = is_found || (depth == 1 && key == telling);
    }
    return false;  // so that nothing is kept
  };
  std::ignore = Json::parse(formats::open_file(path), look, /*allow_exceptions=*/false);
  return is_found;
}

// A level may have any name.
bool holds_level(const fs::path& path) {
  try {
    std::ifstream text = formats::open_file(path);
    return formats::parse_level(text, path).height > 1;
  } catch (const formats::InputError&) {
    return false;
  }
}

// What a reader would take the file for, unless that is an output of this `kind`.
std::string_view input_kind_of(const fs::path& path, std::string_view kind) {
  if (formats::has_ending(path, ".json")) return holds_part_of_map(path) ? "map" : "";
  for (const formats::FileKind& each : formats::file_kinds) {
    const std::string_view ending = each.ending_of(path);
    if (!ending.empty()) return ending == kind ? "" : ending;
  }
  return holds_level(path) ? "level" : "";
}

}  // namespace

void check_ending(const fs::path& output, std::string_view ending) {
  if (!formats::has_ending(output, ending)) {
    throw formats::InputError(output, fmt::format("the name of the output must end in {}", ending));
  }
}

void check_output(const fs::path& output, std::string_view kind,
                  std::initializer_list<fs::path> inputs) {
  std::error_code ignored;
  if (!fs::is_regular_file(output, ignored)) return;
  // It is written through a link.
  for (const fs::path& name : {output, fs::canonical(output, ignored)}) {
    if (const std::string_view kept = input_kind_of(name, kind); !kept.empty()) {
      throw formats::InputError(
          output, fmt::format("this would replace a {} file with a {} file; choose another name",
                              kept, kind));
    }
  }
  for (const fs::path& input : inputs) {
    if (fs::equivalent(output, input, ignored)) {
      throw formats::InputError(output, "this command reads it, so choose another file to write");
    }
  }
}

void check_replay_output(const fs::path& output, const formats::Scenario& scenario) {
  const fs::path setup =
      scenario.game_path.empty() ? "" : formats::load_game_file(scenario.game_path).setup.path;
  check_output(output, ".replay",
               {scenario.level_path, scenario.tuning_path, scenario.game_path, setup});
}

bool save_replay(const formats::ReplayDraft& draft, const fs::path& path, std::string_view remark) {
  const std::vector<fs::path> copies = draft.save(path);
  fmt::print("wrote {}{}\n", formats::display(path), remark);
  for (const fs::path& copy : copies) {
    fmt::print("  with {}, its own copy of the {}\n", formats::display(copy),
               formats::toml_files.has(copy) ? "tuning" : "level");
  }
  return !copies.empty();
}

void write_then_print(const std::function<void()>& write, const std::function<void()>& print) {
  std::exception_ptr failure;
  try {
    write();
  } catch (const formats::InputError&) {
    failure = std::current_exception();
  }
  print();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace framelock::cli
