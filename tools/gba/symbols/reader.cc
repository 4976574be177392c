#include "tools/gba/symbols/reader.h"

#include <algorithm>

#include "tools/gba/symbols/call_stack.h"
#include "tools/gba/symbols/hops.h"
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

}  // namespace

const std::string& Watch::refusal() const { return route_.rust_local->refusal(); }

const std::string& Watch::why_writes_are_lost() const {
  return route_.rust_local->why_writes_are_lost();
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

Reader::Found Reader::find(const AccessPath& route) {
  if (route.rust_local) {
    RustLocal::Walk walk(route, stack_of(route.rust_local->file()), target_);
    return {follow_hops(target_, route, {route.start}, walk), walk.was_refused(),
            walk.takes_writes(), walk.moves()};
  }
  if (!route.local) return {locate_global(target_, route)};
  if (route.overlay && !target_.has_loaded(*route.overlay)) return {};
  const std::optional<Location> first = find_local(*route.local);
  return {first ? follow_hops(target_, route, *first, PlainWalk()) : std::nullopt};
}

bool Reader::refuses(const Watch& watch) {
  return watch.route().rust_local && find(watch.route()).is_refused;
}

bool Reader::loses_writes(const Watch& watch) {
  if (!watch.route().rust_local) return false;
  const Found found = find(watch.route());
  return found.is_refused || (found.location && !found.takes_writes);
}

std::optional<std::int64_t> Reader::read_by_route(const Watch& watch) {
  return watch.read_at(target_, find(watch.route()).location);
}

bool Reader::moves(const Watch& watch) {
  const AccessPath& route = watch.route();
  if (!route.local) return find(route).moves;
  return route.pointers_followed() == 0 &&
         std::ranges::any_of(route.local->stretches,
                             [](const auto& each) { return each.place.is_value; });
}

std::optional<std::uint32_t> Reader::address(const Watch& watch) {
  const auto location = find(watch.route()).location;
  return location && !location->is_value ? std::optional(location->number) : std::nullopt;
}

std::optional<Patch> Reader::patch(const Watch& watch, std::int64_t raw) {
  return watch.patch_at(target_, find(watch.route()).location, raw);
}

}  // namespace framelock::symbols
