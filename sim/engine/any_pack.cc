#include "sim/engine/any_pack.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "sim/engine/engine.h"
#include "sim/pack_parts.h"

namespace framelock::sim {
namespace {

// The header is stored as it lies in memory, followed by the objects and then the cells.
struct Header {
  std::array<char, 4> magic;
  std::uint32_t checksum;  // of all that follows it
  std::uint16_t version;
  std::uint8_t model_index;
  std::uint8_t key_count;  // keys that the model gains later take their defaults
  std::uint16_t width;
  std::uint16_t height;
  std::array<std::int32_t, 48> values;
  std::array<Point, max_players> starts;
  PackName level_name;
  PackName tuning_name;
  std::uint32_t objects_size;
};

static_assert(sizeof(Header) == 308 && std::has_unique_object_representations_v<Header>);

bool is_rich_tile(std::uint8_t cell) {
  return platformer::stuff_of_tile[cell] != 0 || cell == FRAMELOCK_EMPTY || cell == FRAMELOCK_PEN;
}

bool is_valid_platformer(const Rules& rules) {
  for (std::size_t i = 0; const Key& key : rules.tuning.model().keys) {
    if (!key.allows(rules.tuning[i++])) return false;
  }
  const auto has_room = [&, tuning = platformer_tuning(rules.tuning)](Point feet) {
    return platformer::has_room_at({feet.x, feet.y}, tuning, terrain_of(rules.level));
  };
  return std::all_of(rules.level.cells, rules.level.cells + cell_count(rules.level),
                     is_rich_tile) &&
         std::all_of(rules.starts.begin(), rules.starts.end(), has_room) &&
         for_each_object(rules.objects, [](const ObjectRecord&, auto) {});
}

}  // namespace

std::size_t any_pack_size(const Rules& rules) {
  if (!rules.tuning.is_platformer()) return pack_size(rules.level);
  return sizeof(Header) + rules.objects.size() + (cell_count(rules.level) + 3) / 4 * 4;
}

void write_any_pack(const Pack& pack, std::span<std::uint8_t> out) {
  const Rules& rules = pack.rules;
  if (!rules.tuning.is_platformer()) return write_pack(pack, out);
  const Header header{
      .magic = pack_magic,
      .version = platformer_pack_version,
      .model_index = static_cast<std::uint8_t>(rules.tuning.model_index),
      .key_count = static_cast<std::uint8_t>(rules.tuning.model().keys.size()),
      .width = static_cast<std::uint16_t>(rules.level.width),
      .height = static_cast<std::uint16_t>(rules.level.height),
      .values = rules.tuning.values,
      .starts = rules.starts,
      .level_name = to_pack_name(pack.level_name),
      .tuning_name = to_pack_name(pack.tuning_name),
      .objects_size = static_cast<std::uint32_t>(rules.objects.size()),
  };
  std::fill(out.begin(), out.end(), 0);
  std::memcpy(out.data(), &header, sizeof header);
  auto* const cells = std::copy(rules.objects.begin(), rules.objects.end(), &out[sizeof header]);
  std::memcpy(cells, rules.level.cells, cell_count(rules.level));
  const std::uint32_t checksum = pack_checksum(out);
  std::memcpy(out.data() + offsetof(Header, checksum), &checksum, sizeof checksum);
}

PackFault read_any_pack(std::span<const std::uint8_t> bytes, Pack& pack) {
  if (const PackFault fault = read_pack(bytes, pack); fault != PackFault::newer) return fault;
  Header header{};
  std::memcpy(&header, bytes.data(), std::min(sizeof header, bytes.size()));
  if (header.version != platformer_pack_version) return PackFault::newer;
  if (bytes.size() < sizeof header) return PackFault::truncated;
  if (!is_allowed_size(header.width, header.height) || header.objects_size > max_objects_bytes) {
    return PackFault::damaged;
  }
  if (bytes.size() < sizeof header + header.objects_size) return PackFault::truncated;

  const auto objects = bytes.subspan(sizeof header, header.objects_size);
  Rules rules{{objects.data() + objects.size(), header.width, header.height},
              Tuning::defaults(Tuning::platformer_index),
              header.starts,
              objects};
  if (bytes.size() < any_pack_size(rules)) return PackFault::truncated;
  if (pack_checksum(bytes.first(any_pack_size(rules))) != header.checksum)
    return PackFault::damaged;
  if (header.model_index != Tuning::platformer_index ||
      header.key_count > rules.tuning.model().keys.size()) {
    return PackFault::newer;
  }
  std::copy_n(header.values.begin(), header.key_count, rules.tuning.values.begin());
  if (!is_valid_platformer(rules)) return PackFault::invalid_rules;
  pack = {rules, pack_name_at(bytes.data() + offsetof(Header, level_name)),
          pack_name_at(bytes.data() + offsetof(Header, tuning_name))};
  return PackFault::none;
}

}  // namespace framelock::sim
