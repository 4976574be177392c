#include "tools/machines/portable/startup.h"

#include <fmt/core.h>

#include "net/protocol/framing.h"
#include "net/protocol/rom.h"
#include "tools/base/error.h"
#include "tools/formats/provenance.h"
#include "tools/gba/emulator/hardware.h"
#include "tools/machines/portable/startup.pb.h"

namespace framelock::machines {
namespace {

using Stored = stored::Startup;
using emulator::SyncRule;

void require(bool is_valid) {
  if (!is_valid) throw InputError("the description of how the ROM starts is damaged");
}

template <class Kind>
Kind read_kind(std::uint32_t number, Kind last) {
  require(number <= static_cast<std::uint32_t>(last));
  return static_cast<Kind>(number);
}

// A replay names these, so they must stay within their line.
std::string read_word(const std::string& text) {
  require(text.find_first_of(std::string_view("\0\r\n\"", 4)) == std::string::npos);
  return text;
}

void write(const emulator::Overlay& overlay, Stored::Overlay& stored) {
  stored.set_address(overlay.address);
  stored.set_size(overlay.size);
  stored.set_load_address(overlay.load_address);
}

emulator::Overlay read(const Stored::Overlay& stored) {
  require(symbols::is_mapped(stored.address(), 1) && stored.size() <= emulator::max_rom_bytes);
  return {stored.address(), stored.size(), stored.load_address()};
}

void write(const TickRule& tick, Stored::Tick& stored) {
  stored.set_kind(static_cast<std::uint32_t>(tick.kind));
  for (const auto [entry, size] : tick.functions) {
    Stored::Tick::Function& function = *stored.add_functions();
    function.set_entry(entry);
    function.set_size(size);
  }
  if (tick.overlay) write(*tick.overlay, *stored.mutable_overlay());
  stored.set_skipped(tick.skipped);
}

TickRule read(const Stored::Tick& stored) {
  TickRule tick{{read_kind(stored.kind(), SyncRule::Kind::call)}, stored.skipped()};
  for (const auto& function : stored.functions())
    tick.functions.push_back({function.entry(), function.size()});
  if (stored.has_overlay()) tick.overlay = read(stored.overlay());
  require(tick.kind != SyncRule::Kind::none &&
          tick.functions.empty() != (tick.kind == SyncRule::Kind::call));
  return tick;
}

void write(const symbols::Watch& watch, Stored::Variable& stored) {
  const symbols::AccessPath& route = watch.route();
  stored.set_start(route.start);
  for (const symbols::Hop& hop : route.hops) {
    Stored::Variable::Hop& added = *stored.add_hops();
    added.set_kind(static_cast<std::uint32_t>(hop.kind));
    added.set_size(hop.size);
    added.set_next(hop.next);
    added.mutable_tags()->Add(hop.tags.begin(), hop.tags.end());
  }
  stored.set_size(route.size);
  stored.set_low_bit(route.low_bit);
  stored.set_last_name_is_default(route.last_name_is_default);
  stored.set_hides_address(route.hides_address);
  if (route.overlay) write(*route.overlay, *stored.mutable_overlay());
  stored.set_bits(watch.format().bits);
  stored.set_is_signed(watch.format().is_signed);
  for (const symbols::Enumerator& each : watch.format().enumerators)
    stored.add_enumerators(each.raw);
}

std::uint32_t read_size(std::uint32_t bytes) {
  require(bytes >= 1 && bytes <= sizeof(std::uint64_t));
  return bytes;
}

symbols::Watch read(const Stored::Variable& stored) {
  using Hop = symbols::Hop;
  symbols::AccessPath route{.start = stored.start(),
                            .size = read_size(stored.size()),
                            .low_bit = stored.low_bit(),
                            .last_name_is_default = stored.last_name_is_default(),
                            .hides_address = stored.hides_address()};
  for (const auto& hop : stored.hops()) {
    route.hops.push_back({read_kind(hop.kind(), Hop::Kind::length_above),
                          read_size(hop.size()),
                          hop.next(),
                          {hop.tags().begin(), hop.tags().end()}});
    require(route.hops.back().kind != Hop::Kind::length_above || !hop.tags().empty());
  }
  if (stored.has_overlay()) route.overlay = read(stored.overlay());
  symbols::Format format{.bits = stored.bits(), .is_signed = stored.is_signed()};
  for (const std::int64_t raw : stored.enumerators()) format.enumerators.push_back({raw});
  require(format.bits >= 1 && format.bits <= 64 && route.low_bit <= 64 - format.bits);
  require(!route.last_name_is_default || !format.enumerators.empty());
  return {std::move(format), std::move(route), ""};
}

void write(const Startup::Column& column, Stored::Column& stored) {
  write(column.watch, *stored.mutable_variable());
  stored.set_name(column.name);
  stored.set_kind(static_cast<std::uint32_t>(column.kind));
  stored.set_scale(static_cast<std::uint32_t>(column.scale));
  for (const auto& [raw, name] : column.choices) {
    Stored::Column::Choice& choice = *stored.add_choices();
    choice.set_raw(raw);
    choice.set_name(name);
  }
  stored.set_is_unsigned64(column.is_unsigned64);
}

Startup::Column read(const Stored::Column& stored) {
  formats::Column column{.name = stored.name(),
                         .kind = read_kind(stored.kind(), formats::Column::Kind::choice),
                         .scale = stored.scale(),
                         .is_unsigned64 = stored.is_unsigned64()};
  require(column.scale >= 1 && column.scale <= formats::max_scale);
  for (const auto& choice : stored.choices())
    column.choices.emplace_back(choice.raw(), choice.name());
  return {std::move(column), read(stored.variable())};
}

}  // namespace

std::string Startup::bytes() const {
  Stored stored;
  stored.set_version(version);
  stored.set_start(start);
  stored.set_is_multiboot(is_multiboot);
  for (const emulator::Overlay& overlay : overlays) write(overlay, *stored.add_overlays());
  write(tick, *stored.mutable_tick());
  stored.set_max_frames_without_tick(max_frames_without_tick);
  stored.set_drop_percent(drop_percent);
  for (const Key& key : keys) {
    Stored::Key& added = *stored.add_keys();
    write(key.watch, *added.mutable_variable());
    added.set_raw(key.raw);
  }
  for (const std::string& text : setups) stored.add_setups(text);
  for (const Column& column : columns) write(column, *stored.add_columns());
  stored.set_game_file(game_file);
  for (const formats::KeyLine& line : key_lines) {
    Stored::KeyLine& added = *stored.add_key_lines();
    added.set_name(line.name);
    added.set_value(line.value);
  }
  return stored.SerializeAsString();
}

Startup Startup::parse(std::string_view bytes) {
  Stored stored;
  require(protocol::parse(bytes, stored) && stored.version() != 0);
  check_version("ROM's start-up", std::to_string(stored.version()), version);
  Startup startup{.start = protocol::printable(stored.start()),
                  .is_multiboot = stored.is_multiboot(),
                  .tick = read(stored.tick()),
                  .max_frames_without_tick = stored.max_frames_without_tick(),
                  .drop_percent = stored.drop_percent(),
                  .setups = {stored.setups().begin(), stored.setups().end()},
                  .game_file = read_word(stored.game_file())};
  require(!startup.game_file.empty() &&
          startup.game_file.find_first_of("/\\") == std::string::npos);
  for (const auto& overlay : stored.overlays()) startup.overlays.push_back(read(overlay));
  for (const auto& key : stored.keys()) startup.keys.push_back({read(key.variable()), key.raw()});
  for (const auto& column : stored.columns()) startup.columns.push_back(read(column));
  for (const auto& line : stored.key_lines())
    startup.key_lines.push_back({read_word(line.name()), read_word(line.value())});
  return startup;
}

std::string settings_digest(const TickRule& tick, std::uint32_t drop_percent,
                            std::string_view keys) {
  std::string settings = fmt::format("{} {}", static_cast<int>(tick.kind), drop_percent);
  if (tick.skipped > 0) settings += fmt::format(" after {}", tick.skipped);
  for (const auto& function : tick.functions) settings += fmt::format(" {}", function.entry);
  return formats::digest_of(settings.append(keys));
}

std::string start_digest(std::string_view settings, std::uint32_t setup_digest) {
  return formats::digest_of(fmt::format("{} {}", settings, setup_digest));
}

}  // namespace framelock::machines
