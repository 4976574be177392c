#include "tools/gba/symbols/watch.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/gba/symbols/call_stack.h"
#include "tools/gba/symbols/rust_local.h"

namespace framelock::symbols {
namespace {

const Place* place_at(const LocalPlaces& local, std::uint32_t pc) {
  const auto after = std::ranges::upper_bound(local.stretches, pc, {}, &LocalPlaces::Stretch::low);
  if (after == local.stretches.begin() || pc >= std::prev(after)->high) return nullptr;
  return &std::prev(after)->place;
}

Word base_of(const Place& place, const StackFrame& frame) {
  if (place.base == Place::Base::zero) return 0;
  return place.base == Place::Base::cfa ? frame.cfa : frame.r[place.register_number];
}

bool lets_pass(const Hop& guard, std::uint64_t number) {
  if (guard.kind == Hop::Kind::length_above) return number > guard.tags.front();
  return (std::ranges::count(guard.tags, number) > 0) == (guard.kind == Hop::Kind::tag_among);
}

// Outside a Rust local, every read is where the route says.
struct PlainWalk {
  static std::optional<Location> locate(std::uint32_t address, std::uint32_t) {
    return Location{address};
  }
  static void follow(std::uint32_t) {}
};

}  // namespace

Watch::Watch(Format format, AccessPath route, std::string why_unwritable)
    : format_(std::move(format)),
      route_(std::move(route)),
      why_unwritable_(std::move(why_unwritable)),
      is_one_read_(address() && is_mapped(route_.start, size()) && (size() <= 2 || size() == 4) &&
                   route_.start % size() == 0 && route_.low_bit == 0 &&
                   !route_.last_name_is_default && !route_.hides_address && !route_.overlay) {}

std::optional<std::uint32_t> Watch::address() const {
  if (route_.local || route_.rust_local || !route_.hops.empty()) return std::nullopt;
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

const std::string& Watch::refusal() const { return route_.rust_local->refusal(); }

const std::string& Watch::why_writes_are_lost() const {
  return route_.rust_local->why_writes_are_lost();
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

Reader::Reader(const Target& target) : target_(target) {}
Reader::~Reader() = default;

CallStack& Reader::stack_of(const DebugFile& file) {
  if (!stack_ || &stack_->file() != &file) stack_ = std::make_unique<CallStack>(file, target_);
  return *stack_;
}

std::optional<Location> Reader::find_local(const LocalPlaces& local) {
  CallStack& stack = stack_of(*local.file);
  for (std::size_t depth = 0; const StackFrame* frame = stack.frame(depth); ++depth) {
    const Place* place = place_at(local, frame->pc);
    if (place == nullptr) continue;
    const Word number = sum(base_of(*place, *frame), place->offset);
    if (!number) return std::nullopt;
    if (place->is_value) return Location{*number >> 8 * place->skipped_bytes, true};
    // A prologue has yet to make room for it, or an epilogue has given that up.
    const bool is_below_stack = place->base == Place::Base::cfa && number < frame->r[stack_pointer];
    return is_below_stack ? std::nullopt : std::optional(Location{*number});
  }
  return std::nullopt;
}

std::optional<std::uint64_t> Reader::bytes_at(Location location, std::uint32_t size) const {
  if (!location.is_value) return load(target_, location.number, size);
  return size < 4 ? location.number & ((1U << 8 * size) - 1) : location.number;
}

template <class Walk>
std::optional<Location> Reader::follow_hops(const AccessPath& route, Location location,
                                            Walk& walk) {
  const auto locate = [&](std::uint32_t size) {
    return location.is_value ? location : walk.locate(location.number, size);
  };
  for (const Hop& hop : route.hops) {
    const std::optional<Location> found = locate(hop.size);
    const auto bytes = found ? bytes_at(*found, hop.size) : std::nullopt;
    if (!bytes) return std::nullopt;
    if (hop.kind == Hop::Kind::follow) {
      const auto pointer = static_cast<std::uint32_t>(*bytes);
      if (!is_mapped(pointer, 1)) return std::nullopt;
      walk.follow(pointer);
      location = Location{pointer + hop.next};
    } else {
      if (!lets_pass(hop, *bytes)) return std::nullopt;
      location.number += hop.next;
    }
  }
  return locate(route.size);
}

Reader::Found Reader::find(const AccessPath& route) {
  if (route.rust_local) {
    RustLocal::Walk walk(route, stack_of(route.rust_local->file()), target_);
    return {follow_hops(route, {route.start}, walk), walk.was_refused(), walk.takes_writes(),
            walk.moves()};
  }
  if (route.overlay && !target_.has_loaded(*route.overlay)) return {};
  const std::optional<Location> first =
      route.local ? find_local(*route.local) : Location{route.start};
  PlainWalk walk;
  return {first ? follow_hops(route, *first, walk) : std::nullopt};
}

bool Reader::refuses(const Watch& watch) {
  return watch.route_.rust_local && find(watch.route_).is_refused;
}

bool Reader::loses_writes(const Watch& watch) {
  if (!watch.route_.rust_local) return false;
  const Found found = find(watch.route_);
  return found.is_refused || (found.location && !found.takes_writes);
}

std::optional<std::int64_t> Reader::read_by_route(const Watch& watch) {
  const AccessPath& route = watch.route_;
  const auto location = find(route).location;
  const auto bytes = location ? bytes_at(*location, route.size) : std::nullopt;
  return bytes ? std::optional(watch.raw_of(*bytes)) : std::nullopt;
}

bool Reader::moves(const Watch& watch) {
  const AccessPath& route = watch.route_;
  if (!route.local) return find(route).moves;
  return route.pointers_followed() == 0 &&
         std::ranges::any_of(route.local->stretches,
                             [](const auto& each) { return each.place.is_value; });
}

std::optional<std::uint32_t> Reader::address(const Watch& watch) {
  const auto location = find(watch.route_).location;
  return location && !location->is_value ? std::optional(location->number) : std::nullopt;
}

std::optional<Patch> Reader::patch(const Watch& watch, std::int64_t raw) {
  const AccessPath& route = watch.route_;
  const auto location = find(route).location;
  const auto old = location && !location->is_value ? bytes_at(*location, route.size) : std::nullopt;
  if (!old) return std::nullopt;
  const std::uint64_t mask = ~std::uint64_t{0} >> (64 - watch.format_.bits) << route.low_bit;
  const std::uint64_t bytes =
      (*old & ~mask) | (static_cast<std::uint64_t>(raw) << route.low_bit & mask);
  Patch patch{location->number};
  for (std::uint32_t i = 0; i < route.size; ++i) patch.bytes.push_back(bytes >> 8 * i & 0xFF);
  return patch;
}

}  // namespace framelock::symbols
