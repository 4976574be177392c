#include "tools/gba/symbols/rust_local.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

namespace framelock::symbols {

std::string refusal_of_rust_local(const Variable& variable) {
  return fmt::format(
      "{} cannot be trusted: the compiler may keep it in registers, and leave its memory out of "
      "date; add `core::hint::black_box(&{});` at the top of the game's loop, with `&self` if that "
      "is in its method",
      variable.name, variable.die.name());
}

RustLocal::RustLocal(std::shared_ptr<const DebugFile> file, std::shared_ptr<SlotCheck> check,
                     const Variable& variable, std::uint32_t size)
    : file_(std::move(file)),
      check_(std::move(check)),
      refusal_(refusal_of_rust_local(variable)),
      why_writes_are_lost_(fmt::format(
          "the game may keep {} in registers, and not see a write; add `core::hint::black_box(&mut "
          "{});` at the end of the game's loop",
          variable.name, variable.die.name())) {
  for (const Instance& instance : variable.instances) {
    Copy& copy = copies_.emplace_back(Copy{instance.block.ranges(), {}});
    for (const Expression& expression : instance.die.own_expressions(DW_AT_location)) {
      copy.stretches.push_back({expression.range, Piece::of(expression, size, instance.function),
                                expression.range.low != 0});
    }
  }
}

bool RustLocal::ever_holds(const AccessPath& route) const {
  const auto has_place = [&](ByteSpan bytes) {
    return std::ranges::any_of(copies_, [&](const Copy& copy) {
      return std::ranges::any_of(copy.stretches, [&](const Stretch& stretch) {
        return std::ranges::any_of(stretch.pieces,
                                   [&](const Piece& one) { return one.holds(bytes); });
      });
    });
  };
  std::uint32_t offset = route.start;
  for (const Hop& hop : route.hops) {
    if (!has_place({offset, hop.size})) return false;
    if (hop.kind == Hop::Kind::follow) return true;
    offset += hop.next;
  }
  return has_place({offset, route.size});
}

Evidence RustLocal::evidence(const SlotCheck::Question& question) const {
  const AccessPath& route = question.route;
  std::vector<std::uintptr_t> key{question.bytes.offset,      question.bytes.size,
                                  question.pointers_followed, question.pointer_offset.value_or(~0U),
                                  route.first_target_size,    route.is_indexed ? 1U : 0U,
                                  route.holders.size()};
  for (const Holder& holder : route.holders)
    key.push_back(reinterpret_cast<std::uintptr_t>(holder.type.data()));
  key.insert(key.end(), question.stack.begin(), question.stack.end());
  {
    const std::shared_lock lock(mutex_);
    if (const auto known = verdicts_.find(key); known != verdicts_.end()) return known->second;
  }
  const std::scoped_lock lock(file_->mutex(), mutex_);
  return verdicts_[key] = check_->evidence(question);
}

RustLocal::Walk::Walk(const AccessPath& route, CallStack& stack, const Target& target)
    : route_(route), local_(*route.rust_local) {
  frame_.load = [&](std::uint32_t address, std::uint32_t size) -> Word {
    return load(target, address, size);
  };
  while (const StackFrame* frame = stack.frame(stack_.size())) {
    stack_.insert(stack_.begin(), frame->pc);
    const auto copy = std::ranges::find_if(
        local_.copies_, [&](const Copy& one) { return any_contains(one.scope, frame->pc); });
    if (copy == local_.copies_.end()) continue;
    copy_ = &*copy;
    frame_.r = frame->r;
    return;
  }
}

std::optional<Location> RustLocal::Walk::locate(std::uint32_t number, std::uint32_t size) {
  if (copy_ == nullptr) return std::nullopt;
  const std::optional<Location> location = pointers_followed_ == 0
                                               ? locate_in_local({number, size})
                                               : locate_behind_pointer(number, size);
  was_refused_ = !location;
  return location;
}

// A pointer that calls may change is loaded afresh, so its origin tells the compiler nothing.
void RustLocal::Walk::follow(std::uint32_t pointer) {
  is_pointer_traced_ = ++pointers_followed_ == 1 && evidence_ != Evidence::shared;
  pointer_ = pointer;
}

std::optional<Location> RustLocal::Walk::locate_in_local(ByteSpan bytes) {
  const auto stretch = std::ranges::find_if(
      copy_->stretches, [&](const Stretch& one) { return one.range.contains(stack_[0]); });
  if (stretch == copy_->stretches.end()) return std::nullopt;
  const auto piece =
      std::ranges::find_if(stretch->pieces, [&](const Piece& one) { return one.holds(bytes); });
  if (piece == stretch->pieces.end()) return std::nullopt;
  piece_ = &*piece;
  offset_ = bytes.offset;
  // A listed word is a register or its spilled copy, which the game may never load again.
  is_tracked_ = piece->is_value() || (stretch->is_listed && piece->bytes().size <= 4);
  evidence_ = is_tracked_ ? Evidence::stored
                          : local_.evidence({route_, *piece, copy_->scope, stack_, bytes});
  return evidence_ != Evidence::none ? piece->locate(bytes.offset, frame_) : std::nullopt;
}

std::optional<Location> RustLocal::Walk::locate_behind_pointer(std::uint32_t address,
                                                               std::uint32_t size) {
  evidence_ = address >= cartridge_start
                  ? Evidence::shared
                  : local_.evidence({route_,
                                     *piece_,
                                     copy_->scope,
                                     stack_,
                                     {address - pointer_, size},
                                     pointers_followed_,
                                     is_pointer_traced_ ? Word(offset_) : Word()});
  return evidence_ != Evidence::none ? std::optional(Location{address}) : std::nullopt;
}

}  // namespace framelock::symbols
