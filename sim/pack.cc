#include "sim/pack.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <type_traits>

#include "sim/pack_parts.h"

namespace framelock::sim {
namespace {

// The header is stored as it lies in memory, followed by the cells.
struct Header {
  std::array<char, 4> magic;
  std::uint32_t checksum;  // of all that follows it
  std::uint16_t version;
  std::uint8_t model_index;
  std::uint8_t key_count;  // keys that a model gains later take their defaults
  std::uint16_t width;
  std::uint16_t height;
  std::array<std::int32_t, 24> values;
  std::array<Point, max_players> starts;
  PackName level_name;
  PackName tuning_name;
};

static_assert(sizeof(Header) == 208 && std::has_unique_object_representations_v<Header>);

}  // namespace

std::uint32_t pack_checksum(std::span<const std::uint8_t> pack) {
  return Hash{}.add_bytes(pack.subspan(offsetof(Header, version))).value();
}

std::string_view describe(PackFault fault) {
  switch (fault) {
    case PackFault::none: break;
    case PackFault::not_a_pack: return "it is not a pack";
    case PackFault::newer: return "the pack is from a newer framelock";
    case PackFault::truncated: return "the pack is cut short";
    case PackFault::damaged: return "the pack is damaged";
    case PackFault::invalid_rules: return "the pack's level or tuning is not allowed";
  }
  return "the pack is sound";
}

std::size_t pack_size(const Level& level) {
  return sizeof(Header) + (cell_count(level) + 3) / 4 * 4;
}

void write_pack(const Pack& pack, std::span<std::uint8_t> out) {
  const Rules& rules = pack.rules;
  Header header{
      .magic = pack_magic,
      .version = pack_version,
      .model_index = static_cast<std::uint8_t>(rules.tuning.model_index),
      .key_count = static_cast<std::uint8_t>(rules.tuning.model().keys.size()),
      .width = static_cast<std::uint16_t>(rules.level.width),
      .height = static_cast<std::uint16_t>(rules.level.height),
      .starts = rules.starts,
      .level_name = to_pack_name(pack.level_name),
      .tuning_name = to_pack_name(pack.tuning_name),
  };
  std::copy_n(rules.tuning.values.begin(), header.values.size(), header.values.begin());
  std::fill(out.begin(), out.end(), 0);
  std::memcpy(out.data(), &header, sizeof header);
  std::memcpy(out.data() + sizeof header, rules.level.cells, cell_count(rules.level));
  const std::uint32_t checksum = pack_checksum(out);
  std::memcpy(out.data() + offsetof(Header, checksum), &checksum, sizeof checksum);
}

PackFault read_pack(std::span<const std::uint8_t> bytes, Pack& pack) {
  if (bytes.size() < pack_magic.size() ||
      std::memcmp(bytes.data(), pack_magic.data(), pack_magic.size()) != 0) {
    return PackFault::not_a_pack;
  }
  if (bytes.size() < sizeof(Header)) return PackFault::truncated;
  Header header{};
  std::memcpy(&header, bytes.data(), sizeof header);
  if (header.version > pack_version) return PackFault::newer;
  if (header.version == 0 || !is_allowed_size(header.width, header.height))
    return PackFault::damaged;

  const Level level{bytes.data() + sizeof header, header.width, header.height};
  if (bytes.size() < pack_size(level)) return PackFault::truncated;
  if (pack_checksum(bytes.first(pack_size(level))) != header.checksum) return PackFault::damaged;
  if (header.model_index >= models().size() ||
      header.key_count > models()[header.model_index].keys.size()) {
    return PackFault::newer;
  }

  Rules rules{level, Tuning::defaults(header.model_index), header.starts};
  std::copy_n(header.values.begin(), header.key_count, rules.tuning.values.begin());
  if (!is_valid(rules)) return PackFault::invalid_rules;
  pack = {rules, pack_name_at(bytes.data() + offsetof(Header, level_name)),
          pack_name_at(bytes.data() + offsetof(Header, tuning_name))};
  return PackFault::none;
}

std::uint32_t pack_digest(const Rules& rules) {
  return Hash{}.add_word(level_digest(rules)).add_word(tuning_digest(rules.tuning)).value();
}

}  // namespace framelock::sim
