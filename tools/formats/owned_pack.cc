#include "tools/formats/owned_pack.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "tools/formats/error.h"

namespace framelock::formats {
namespace {

sim::Point to_point(const Start& start, const sim::Model& model) {
  return {static_cast<std::int32_t>(std::lround(start.x * model.scale)),
          static_cast<std::int32_t>(std::lround(start.y * model.scale))};
}

std::string why_no_room(const Start& start, const sim::Level& level, const sim::Model& model) {
  const sim::Tile found = sim::tiles_under(to_point(start, model), level, model);
  const char* obstacle = any_of(found, sim::Tile::solid)    ? "inside a solid tile or a side wall"
                         : any_of(found, sim::Tile::hazard) ? "on a hazard"
                         : any_of(found, sim::Tile::goal)   ? "on a goal"
                                                            : "outside the level";
  return fmt::format("the start at {} {} puts the {}x{} px body of the {} model {}", start.x,
                     start.y, model.body_width, model.body_height, model.name, obstacle);
}

std::optional<sim::Point> place_start(std::size_t seat, const LevelFile& level,
                                      const sim::Model& model,
                                      const OwnedPack::ExactStarts& exact) {
  if (const auto& start = exact.starts[seat]) {
    const sim::Point feet = to_point(*start, model);
    if (sim::can_start_at(feet, level.view(), model)) return feet;
    throw InputError(exact.file, start->line, why_no_room(*start, level.view(), model));
  }
  if (const auto& start = level.starts[seat]) {
    if (const auto feet = sim::nearest_start(to_point(*start, model), level.view(), model))
      return feet;
    throw InputError(level.path, start->line, why_no_room(*start, level.view(), model));
  }
  return std::nullopt;
}

sim::Rules rules_of(const LevelFile& level, const sim::Tuning& tuning,
                    const OwnedPack::ExactStarts& exact) {
  level.check_suits(tuning.model());
  sim::Rules rules{level.view(), tuning};
  for (std::size_t seat = 0; seat < rules.starts.size(); ++seat) {
    const auto feet = place_start(seat, level, tuning.model(), exact);
    if (!feet && seat == 0) throw InputError(level.path, 1, level.why_no_start());
    rules.starts[seat] = feet.value_or(rules.starts[0]);
  }
  return rules;
}

std::vector<std::uint8_t> bytes_of(const sim::Pack& pack) {
  std::vector<std::uint8_t> bytes(sim::pack_size(pack.rules.level));
  sim::write_pack(pack, bytes);
  return bytes;
}

}  // namespace

OwnedPack::OwnedPack(const LevelFile& level, const NamedTuning& tuning, const ExactStarts& exact)
    : OwnedPack(sim::Pack{rules_of(level, tuning.tuning, exact), level.name(), tuning.name}) {}

OwnedPack::OwnedPack(const sim::Pack& pack) : OwnedPack(bytes_of(pack)) {}

OwnedPack::OwnedPack(std::vector<std::uint8_t> bytes)
    : bytes_(std::make_shared<const std::vector<std::uint8_t>>(std::move(bytes))) {
  if (const auto fault = sim::read_pack(*bytes_, pack_); fault != sim::PackFault::none) {
    throw InputError(sim::describe(fault));
  }
}

OwnedPack OwnedPack::from_bytes(std::span<const std::uint8_t> bytes) {
  return OwnedPack(std::vector(bytes.begin(), bytes.end()));
}

OwnedPack OwnedPack::with_overrides(Overrides overrides) const {
  sim::Pack pack = pack_;
  pack.rules.tuning = formats::with_overrides(pack.rules.tuning, overrides);
  return pack.rules.tuning == rules().tuning ? *this : OwnedPack(pack);
}

Starts OwnedPack::starts() const {
  const double scale = model().scale;
  Starts starts;
  for (std::size_t seat = 0; seat < starts.size(); ++seat) {
    const sim::Point feet = rules().starts[seat];
    if (seat == 0 || feet != rules().starts[0]) starts[seat] = {feet.x / scale, feet.y / scale};
  }
  return starts;
}

}  // namespace framelock::formats
