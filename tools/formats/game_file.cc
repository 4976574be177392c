#include "tools/formats/game_file.h"

#include <fmt/core.h>

#include <array>
#include <bit>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/buttons.h"
#include "tools/formats/column.h"
#include "tools/formats/replay.h"
#include "tools/formats/toml.h"

namespace framelock::formats {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view game_hint =
    R"(a line is like: core = "build/libhop.so", with / between folders)";

// Those from `elf` on need a ROM, and those from `screens` on need a ROM with no core.
enum class Setting {
  core,
  rom,
  program,
  setup,
  keys,
  jump,
  buttons,
  timeout,
  always,
  status,
  elf,
  save,
  tick,
  frames_per_tick,
  state,
  watch,
  screens,
  screen_ignore
};
constexpr std::array<std::string_view, 18> setting_names{
    "core",    "rom",    "program", "setup",        "keys", "jump", "buttons",
    "timeout", "always", "status",  "elf",          "save", "tick", "frames_per_tick",
    "state",   "watch",  "screens", "screen_ignore"};

// TOML puts every line after a heading into that table, which is easy to overlook.
void check_is_no_setting(const TomlEntry& entry, const TomlEntry& table) {
  const bool takes_text =
      entry.is("setup") || entry.is("rom") || entry.is("core") || entry.is("always");
  const bool takes_list = entry.is("always") || entry.is("screen_ignore");
  const bool takes_number =
      (entry.is("screens") || entry.is("frames_per_tick")) && !table.is("keys");
  if ((takes_text && entry.value->is_string()) || (takes_list && entry.value->is_array()) ||
      (takes_number && entry.value->is_number())) {
    throw InputError(fmt::format("{} must stand above [{}]", entry.key, table.key));
  }
}

std::string scalar_text(const TomlEntry& entry) {
  const toml::node& node = *entry.value;
  if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
  if (const auto* boolean = node.as_boolean()) return boolean->get() ? "true" : "false";
  if (node.is_floating_point()) return fmt::format("{}", entry.number());
  if (node.is_string()) return node.as_string()->get().empty() ? "" : entry.text();
  throw InputError(fmt::format("{} must be a number, true, false or text", entry.key));
}

class GameFileReader {
 public:
  explicit GameFileReader(const fs::path& path) { game_.path = path; }

  GameFile read(const toml::table& table) {
    std::vector<TomlEntry> entries = entries_of(table, game_.path);
    take_version(entries, game_.path, "game file", game_file_version);
    for (const auto* name : {"core", "rom", "program"}) {
      if (const auto entry = take_entry(entries, name)) read_setting(*entry);
    }
    for (const TomlEntry& entry : entries) {
      at_line(game_.path, entry.line, [&] {
        if (entry.is("model")) throw InputError("this is a tuning; name it in a 'tuning' line");
        index_among(setting_names, entry.key, "setting");
      });
    }
    if ((game_.core.is_given() || game_.rom.is_given()) != game_.program.empty()) {
      throw InputError(game_.path, 1,
                       "a game file has one of: core = \"FILE.so\", rom = \"FILE.elf\" and "
                       "program = [\"COMMAND\", ...]");
    }
    for (const TomlEntry& entry : entries) read_setting(entry);
    if (game_.core.is_given() && game_.rom.is_given() == game_.state.empty()) {
      throw InputError(game_.path, game_.core.line,
                       "a core and a rom go together with state = \"SYMBOL\", the place in the ROM "
                       "of the core's state");
    }
    if (!game_.core.is_given() && !game_.state.empty()) {
      throw InputError(game_.path, game_.state_line, "state is only for a game with a core too");
    }
    return game_;
  }

 private:
  void read_setting(const TomlEntry& entry) {
    const auto setting = static_cast<Setting>(index_among(setting_names, entry.key, "setting"));
    at_line(game_.path, entry.line, [&] {
      if (setting >= Setting::elf && !game_.rom.is_given()) {
        throw InputError(fmt::format("{} is only for a game with a rom", entry.key));
      }
      if (setting >= Setting::screens && game_.core.is_given()) {
        throw InputError(fmt::format(
            "a core plays these replays, and has no screen; {} needs a game file with only the rom",
            entry.key));
      }
      store(setting, entry);
    });
  }

  void store(Setting setting, const TomlEntry& entry) {
    const auto link = [&] {
      return GameFile::Link{resolve_path(game_.path, entry.text()), entry.line};
    };
    switch (setting) {
      case Setting::core: game_.core = link(); return;
      case Setting::rom: game_.rom = link(); return;
      case Setting::setup: game_.setup = link(); return;
      case Setting::elf: game_.elf = link(); return;
      case Setting::save: game_.save = link(); return;
      case Setting::program: return read_program(entry);
      case Setting::jump: return read_jump(entry);
      case Setting::timeout: return read_timeout(entry);
      case Setting::buttons: return read_buttons(entry);
      case Setting::always: return game_.rules.read_always(entry, game_.path);
      case Setting::status: return read_status(entry);
      case Setting::screen_ignore: return game_.rules.read_screen_ignore(entry, game_.path);
      case Setting::screens: game_.rules.screens = entry.whole_number(1, max_replay_frames); return;
      case Setting::frames_per_tick: game_.frames_per_tick = entry.whole_number(1, 60); return;
      case Setting::state:
        game_.state = entry.text();
        game_.state_line = entry.line;
        return;
      case Setting::tick:
        game_.tick = entry.text();
        game_.tick_line = entry.line;
        return;
      case Setting::keys:
        game_.keys = read_table(entry, game_.rom.is_given() && !game_.core.is_given());
        return;
      case Setting::watch:
        if (game_.core.is_given()) throw InputError("a core lists its own fields; drop [watch]");
        game_.watches = read_table(entry, true);
        return;
    }
  }

  void read_status(const TomlEntry& table) {
    if (const toml::table* lines = table.value->as_table()) {
      for (const TomlEntry& entry : entries_of(*lines, game_.path))
        at_line(game_.path, entry.line, [&] { check_is_no_setting(entry, table); });
    }
    game_.rules.read_status(table, game_.path);
  }

  void read_program(const TomlEntry& entry) {
    const toml::array* words = entry.value->as_array();
    if (words == nullptr || words->empty() || !words->is_homogeneous(toml::node_type::string)) {
      throw InputError(
          "no shell splits a program's words, so list them: "
          "program = [\"python3\", \"hop.py\"]");
    }
    game_.program_line = entry.line;
    for (const toml::node& word : *words) game_.program.push_back(word.as_string()->get());
  }

  void read_buttons(const TomlEntry& entry) {
    game_.buttons = parse_buttons(entry.text());
    if (game_.buttons == sim::Pad{}) {
      throw InputError("buttons names those that the game reads, such as \"LEFT+RIGHT+A\"");
    }
  }

  void read_jump(const TomlEntry& entry) {
    const sim::Pad pad = parse_buttons(entry.text());
    if (!std::has_single_bit(pad.bits)) throw InputError("jump is one button, such as \"B\"");
    game_.jump = static_cast<sim::Button>(std::countr_zero(pad.bits));
  }

  void read_timeout(const TomlEntry& entry) {
    if (game_.core.is_given()) throw InputError("timeout is only for a program or a rom");
    game_.timeout_seconds = entry.number();
    if (!(game_.timeout_seconds > 0 && game_.timeout_seconds <= 86'400)) {
      throw InputError("timeout is in seconds, above 0 and up to 86400");
    }
  }

  std::vector<GameFile::Entry> read_table(const TomlEntry& table, bool has_places) const {
    if (!table.value->is_table()) {
      throw InputError(fmt::format("write [{}] on a line of its own", table.key));
    }
    std::vector<GameFile::Entry> entries;
    for (const TomlEntry& entry : entries_of(*table.value->as_table(), game_.path)) {
      at_line(game_.path, entry.line, [&] {
        check_is_no_setting(entry, table);
        entries.push_back({entry.key, entry.line});
        if (has_places) read_place(entry, table.is("keys"), entries.back());
        if (!has_places) entries.back().value = scalar_text(entry);
      });
    }
    return entries;
  }

  void read_place(const TomlEntry& entry, bool is_key, GameFile::Entry& result) const {
    GameFile::Place& place = result.place;
    if (entry.value->is_string()) place.path = entry.text();
    const toml::table* table = entry.value->as_table();
    for (const TomlEntry& part :
         table != nullptr ? entries_of(*table, game_.path) : std::vector<TomlEntry>()) {
      // A key takes the first seven, and a watch all but the first.
      constexpr std::array<std::string_view, 10> parts{"value",  "path", "symbol", "address",
                                                       "offset", "type", "scale",  "except",
                                                       "digest", "names"};
      index_among(is_key ? std::span(parts).first(7) : std::span(parts).subspan(1), part.key,
                  "part of a place");
      if (part.is("path")) place.path = part.text();
      if (part.is("symbol")) place.symbol = part.text();
      if (part.is("address")) place.address = part.whole_number(0, UINT32_MAX);
      if (part.is("offset")) place.offset = part.whole_number(0, 1 << 25);
      if (part.is("type")) place.type = lowered(part.text());
      if (part.is("scale")) place.scale = part.whole_number(1, max_scale);
      if (part.is("value")) result.value = fmt::format("{}", part.number());
      if (part.is("digest")) result.is_digest = part.flag();
      if (part.is("names")) result.names = parse_choices(part.text(), entry.key);
      if (!part.is("except")) continue;
      for (const TomlEntry& name : part.elements()) result.except.push_back(name.text());
    }
    if (int{!place.path.empty()} + int{!place.symbol.empty()} + int{place.address.has_value()} !=
        1) {
      throw InputError(
          fmt::format("{0} needs one path, symbol or address in the ROM, as in: {0} = \"hero.{0}\"",
                      entry.key));
    }
  }

  GameFile game_;
};

}  // namespace

GameFile parse_game_file(std::string_view toml, const fs::path& path) {
  return GameFileReader(path).read(parse_toml(toml, path, game_hint));
}

GameFile load_game_file(const fs::path& path) {
  if (has_ending(path, ".gba") || has_ending(path, ".elf")) {
    return {.path = path, .rom = {path}, .tick = "frame"};
  }
  return parse_game_file(read_file(path, max_toml_bytes), path);
}

bool is_game_file(const fs::path& path) {
  std::error_code ignored;
  if (!has_ending(path, ".toml") || !fs::is_regular_file(path, ignored)) return false;
  const toml::table table = parse_toml(read_file(path, max_toml_bytes), path, game_hint);
  return std::ranges::any_of(entries_of(table, path), [](const TomlEntry& entry) {
    return entry.is("core") || entry.is("rom") || entry.is("program");
  });
}

}  // namespace framelock::formats
