#include "tools/gba/symbols/watch.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/gba/symbols/hops.h"

namespace framelock::symbols {

Watch::Watch(Format format, AccessPath route, std::string why_unwritable)
    : format_(std::move(format)),
      route_(std::move(route)),
      why_unwritable_(std::move(why_unwritable)),
      is_one_read_(address() && is_mapped(route_.start, size()) && (size() <= 2 || size() == 4) &&
                   route_.start % size() == 0 && route_.low_bit == 0 &&
                   !route_.last_name_is_default && !route_.hides_address && !route_.overlay) {}

std::optional<std::uint32_t> Watch::address() const {
  if (is_local() || !route_.hops.empty()) return std::nullopt;
  return route_.start;
}

std::int64_t Watch::raw_of(std::uint64_t bytes) const {
  const std::int64_t raw = format_.raw_of_bytes(bytes >> route_.low_bit);
  if (route_.hides_address) return raw != 0 ? 1 : 0;
  const auto& names = format_.enumerators;
  if (route_.last_name_is_default && std::ranges::count(names, raw, &Enumerator::raw) == 0) {
    return names.back().raw;
  }
  return raw;
}

std::optional<std::int64_t> Watch::read_at(const Target& target,
                                           std::optional<Location> location) const {
  const auto bytes = location ? bytes_at(target, *location, size()) : std::nullopt;
  return bytes ? std::optional(raw_of(*bytes)) : std::nullopt;
}

std::optional<Patch> Watch::patch_at(const Target& target, std::optional<Location> location,
                                     std::int64_t raw) const {
  const auto old =
      location && !location->is_value ? bytes_at(target, *location, size()) : std::nullopt;
  if (!old) return std::nullopt;
  const std::uint64_t mask = ~std::uint64_t{0} >> (64 - format_.bits) << route_.low_bit;
  const std::uint64_t bytes =
      (*old & ~mask) | (static_cast<std::uint64_t>(raw) << route_.low_bit & mask);
  Patch patch{location->number};
  for (std::uint32_t i = 0; i < size(); ++i) patch.bytes.push_back(bytes >> 8 * i & 0xFF);
  return patch;
}

Watch watch_address(std::uint32_t address, Format format, std::optional<Overlay> overlay) {
  const std::uint32_t size = format.bits / 8;
  if (!is_mapped(address, size)) {
    throw InputError(
        fmt::format("the GBA has no memory at {:#010x}; variables lie in 0x02000000-0x0203ffff and "
                    "0x03000000-0x03007fff",
                    address));
  }
  return {std::move(format), {.start = address, .size = size, .overlay = overlay}, ""};
}

}  // namespace framelock::symbols
