#include "client-gba/game/catalog.h"

namespace framelock::gba {

std::string_view Catalog::load(std::span<const std::uint8_t> contents) {
  ContentsHeader header;
  if (!sim::take(contents, header) || header.magic != ContentsHeader{}.magic) {
    return "this ROM holds no levels";
  }
  if (header.checksum != header.expected_checksum() || header.pack_count > max_packs ||
      std::uint64_t{header.packs_size} + header.attachment_size > contents.size()) {
    return "the list of levels is damaged";
  }
  boot_ = header.boot;
  start_ = header.start;
  first_pack_ = header.first_pack;
  attachment_ = contents.subspan(header.packs_size, header.attachment_size);
  auto packs = contents.first(header.packs_size);
  for (size_ = 0; size_ < header.pack_count; ++size_) {
    sim::Pack pack;
    const sim::PackFault fault = sim::read_any_pack(packs, pack);
    if (fault != sim::PackFault::none) return sim::describe(fault);
    entries_[size_] = {pack, sim::level_digest(pack.rules), sim::tuning_digest(pack.rules.tuning)};
    packs = packs.subspan(sim::any_pack_size(pack.rules));
  }
  if (header.art_size == 0) return {};
  if (header.art_offset() + header.art_size > contents.size()) return "the art is cut short";
  const auto art = contents.subspan(header.art_offset(), header.art_size);
  if (sim::Hash{}.add_bytes(art).value() != header.art_checksum) return "the art is damaged";
  hand_out_art(art.data());
  return {};
}

void Catalog::hand_out_art(const std::uint8_t* block) {
  const auto& header = *reinterpret_cast<const ArtHeader*>(block);
  const auto part = [&](std::uint32_t at) { return at == 0 ? nullptr : block + at; };
  title_ = {header.title.data(), header.title_size};
  for (std::size_t index = 0; index < size_; ++index) {
    entries_[index].look = {reinterpret_cast<const HeroArt*>(part(header.hero_at)),
                            reinterpret_cast<const LevelArt*>(part(header.level_at[index]))};
  }
}

bool Catalog::share_level(std::size_t first, std::size_t second) const {
  return entries_[first].pack.level_name == entries_[second].pack.level_name;
}

std::size_t Catalog::step_level(std::size_t index, int way) const {
  std::size_t other = step(index, way);
  while (other != index && share_level(other, index)) other = step(other, way);
  while (other > 0 && share_level(other - 1, other)) --other;
  for (std::size_t i = other; i < size_ && share_level(i, other); ++i) {
    if (entries_[i].pack.tuning_name == entries_[index].pack.tuning_name) return i;
  }
  return other;
}

std::size_t Catalog::step_tuning(std::size_t index, int way) const {
  std::size_t other = step(index, way);
  while (!share_level(other, index)) other = step(other, way);
  return other;
}

std::optional<std::size_t> Catalog::find(const sim::LogHeader& header) const {
  for (std::size_t index = 0; index < size_; ++index) {
    const Entry& entry = entries_[index];
    if (entry.level_digest == header.level_digest && entry.tuning_digest == header.tuning_digest) {
      return index;
    }
  }
  return std::nullopt;
}

}  // namespace framelock::gba
