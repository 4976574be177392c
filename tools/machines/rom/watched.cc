#include "tools/machines/rom/watched.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/hash.h"
#include "tools/base/error.h"
#include "tools/formats/toml_writer.h"

namespace framelock::machines {
using formats::Column;
using formats::GameFile;
namespace {

constexpr std::size_t max_values_in_digest = 65'536;
// Each value takes about 1 KB of memory.
constexpr std::size_t max_watched_values = 4 * max_values_in_digest;

// Names the first cause, and gives the `except` that gets round them all.
[[noreturn]] void refuse(const GameFile::Entry& entry, std::span<const symbols::Obstacle> all) {
  const std::string& why = all.front().why;
  if (all.front().name.empty()) throw InputError(why);
  std::vector<std::string> names = entry.except;
  for (const symbols::Obstacle& obstacle : all) names.push_back(obstacle.name);
  throw InputError(
      fmt::format("{}; leave it out with except = {}", why, formats::toml_list(names)));
}

std::vector<symbols::Part> parts_of(const GameFile::Entry& entry, const symbols::Symbols* elf,
                                    std::size_t columns_left) {
  const symbols::WatchSpec spec = spec_of(entry);
  symbols::Parts found =
      elf != nullptr ? elf->parts(spec, entry.is_digest ? max_values_in_digest : columns_left)
                     : symbols::Parts{{{"", watch_without_elf(spec)}}};
  if (found.is_cut_short && entry.is_digest) {
    throw InputError(fmt::format("{} holds more than the {} values that a digest can; pick a range",
                                 entry.name, max_values_in_digest));
  }
  if (found.is_cut_short || columns_left == 0) {
    throw InputError(
        fmt::format("{} takes the game past the limit of {} columns; pick a range such as [0..7], "
                    "leave members out with except, or make it one column with digest = true",
                    entry.name, formats::max_game_columns));
  }
  if (!found.obstacles.empty()) refuse(entry, found.obstacles);
  if (found.parts.empty()) throw InputError(entry.name + " holds no value, so it checks nothing");
  return std::move(found.parts);
}

Column digest_column(const GameFile::Entry& entry) {
  if (entry.place.scale != 0 || !entry.names.empty())
    throw InputError("a digest takes no scale and no names; drop them");
  Column column{entry.name};
  column.hold_bits(32, false);
  return column;
}

Column part_column(const GameFile::Entry& entry, const symbols::Part& part) {
  Column column = column_of(entry.name + part.suffix, part.watch.format());
  column.has_stated_scale = entry.place.scale != 0;
  if (entry.names.empty()) return column;
  if (column.kind != Column::Kind::whole && column.kind != Column::Kind::choice) {
    throw InputError(
        fmt::format("names are for whole numbers, and {} has a fraction; drop them", column.name));
  }
  column.kind = Column::Kind::choice;
  column.choices = entry.names;
  return column;
}

}  // namespace

// It covers values and not bytes, so every build of a game gives the same.
std::optional<std::int64_t> Watched::digest(symbols::Reader& reader) const {
  sim::Hash hash;
  bool has_value = false;
  for (const symbols::Part& part : parts) {
    const std::optional<std::int64_t> raw = reader.read(part.watch);
    const auto bits = static_cast<std::uint64_t>(raw.value_or(formats::Value::unreadable));
    hash.add_word(static_cast<std::uint32_t>(bits)).add_word(bits >> 32);
    has_value |= raw.has_value();
  }
  return has_value ? std::optional(hash.value()) : std::nullopt;
}

WatchedColumns look_up_watches(const GameFile& file, const symbols::Symbols* elf) {
  WatchedColumns result;
  auto& watched = result.watched;
  std::size_t values = 0;
  for (const GameFile::Entry& entry : file.watches) {
    at_line(file.path, entry.line, [&] {
      auto parts = parts_of(entry, elf, formats::max_game_columns - watched.size());
      values += parts.size();
      if (values > max_watched_values) {
        throw InputError(
            fmt::format("{} takes the watches past the limit of {} values in all; pick a range",
                        entry.name, max_watched_values));
      }
      if (entry.is_digest) {
        result.columns.push_back(digest_column(entry));
        watched.push_back({std::move(parts), true, entry.line});
        return;
      }
      for (symbols::Part& part : parts) {
        result.columns.push_back(part_column(entry, part));
        watched.push_back({{std::move(part)}, false, entry.line});
      }
    });
  }
  return result;
}

void drop_entries_lacking_in(const symbols::Symbols& elf, GameFile& file) {
  std::string why;
  const auto is_lacking = [&](const GameFile::Entry& entry) {
    try {
      elf.parts(spec_of(entry), 1);
      return false;
    } catch (const InputError& error) {
      why = error.root().reason;
      return true;
    }
  };
  if (std::erase_if(file.watches, is_lacking) > 0 && file.watches.empty()) {
    throw InputError(elf.image().file(),
                     fmt::format("has none of the watches of {}, so it may be another game: {}",
                                 file.path.string(), why));
  }
  std::erase_if(file.keys, is_lacking);
}

symbols::WatchSpec spec_of(const GameFile::Entry& entry) {
  const GameFile::Place& place = entry.place;
  return {place.path,
          place.symbol,
          static_cast<std::uint32_t>(place.offset),
          place.address,
          place.type,
          place.scale == 0 ? std::nullopt : std::optional(static_cast<double>(place.scale)),
          entry.except};
}

Column column_of(std::string name, const symbols::Format& format) {
  using Kind = symbols::Format::Kind;
  Column column{std::move(name)};
  if (format.kind != Kind::integer && format.scale != 1) {
    throw InputError("only an integer takes a scale; drop it");
  }
  if (format.kind == Kind::floating) {
    column.kind = format.bits == 32 ? Column::Kind::float32 : Column::Kind::float64;
    return column;
  }
  if (format.scale > formats::max_scale || format.scale != std::floor(format.scale)) {
    throw InputError(fmt::format("its scale of {} is not a whole number up to {}; give scale = 1",
                                 format.scale, formats::max_scale));
  }
  column.hold_bits(format.kind == Kind::boolean ? 1 : static_cast<int>(format.bits),
                   format.is_signed && format.kind != Kind::boolean);
  column.scale = static_cast<std::int64_t>(format.scale);
  if (column.scale > 1) column.kind = Column::Kind::fraction;
  if (format.kind == Kind::enumeration) column.kind = Column::Kind::choice;
  for (const auto& [raw, word] : format.enumerators) column.choices.emplace_back(raw, word);
  return column;
}

Column shown_column(symbols::Format format) try {
  return column_of("", format);
} catch (const InputError&) {
  format.scale = 1;
  return column_of("", format);
}

}  // namespace framelock::machines
