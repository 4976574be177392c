#include "tools/observe/call_log.h"

#include <algorithm>
#include <utility>

namespace framelock::observe {
namespace {

constexpr std::uint32_t cycles_to_take_interrupt = 2;
// Calls that never return, as between a game's scenes, would make the stack grow for ever.
constexpr std::size_t max_call_depth = 200;
// Code with no symbol is taken in pieces of this many bytes, and no label names more.
constexpr std::uint32_t piece_bytes = 0x2000;

// Assembly may state no size, and no type either. It starts its inner labels with a dot.
bool names_code(const symbols::ElfImage& image, const symbols::Symbol& symbol) {
  return !symbol.linker_name.starts_with('.') &&
         (symbol.is_function ||
          (symbol.size == 0 && image.instruction_width_at(symbol.address) != 0));
}

}  // namespace

CallLog::CallLog(const symbols::Symbols& symbols, const emulator::Target& console)
    : image_(symbols.image()), next_(console.registers().r.back()) {
  std::vector<std::uint32_t> places = symbols.stack(console);
  if (places.empty() || places.front() != next_) places.insert(places.begin(), next_);
  stack_.push_back({call_of(program, 0, places.back())});
  for (std::size_t depth = places.size() - 1; depth > 0; --depth)
    enter(places[depth], places[depth - 1], places[depth] + 1);
}

CallLog::Call CallLog::function_around(std::uint32_t address) const {
  const symbols::Symbol* sized = image_.function_symbol_at(address);
  if (sized != nullptr && sized->size != 0)
    return {.code = {sized->address, sized->address + sized->size}, .symbol = sized};
  const std::span all = image_.symbols();
  const auto after = std::ranges::upper_bound(all, address, {}, &symbols::Symbol::address);
  const auto label = std::find_if(std::make_reverse_iterator(after), all.rend(),
                                  [&](const auto& each) { return names_code(image_, each); });
  const std::uint32_t piece = address / piece_bytes * piece_bytes;
  Call call{.code = {piece, piece + piece_bytes}};
  if (label != all.rend()) {
    const auto reach = static_cast<std::uint32_t>(
        std::min<std::size_t>(piece_bytes, image_.bytes_at(label->address).size()));
    if (label->size == 0 && address - label->address < reach) {
      call = {.code = {label->address, label->address + reach}, .symbol = &*label};
    } else {
      call.code.low = std::clamp(label->address + label->size, piece, address);
    }
  }
  const auto next = std::find_if(after, all.end(), [&](const auto& each) {
    return each.is_function && names_code(image_, each);
  });
  if (next != all.end()) call.code.high = std::min(call.code.high, next->address);
  return call;
}

std::size_t CallLog::call_of(std::size_t caller, std::uint32_t site, std::uint32_t address) {
  const std::uint64_t key = std::uint64_t{caller} << 32 | site;
  Cached& cached = cache_[(caller * 0x9E37 + site / 2 + address / 2) % cache_size];
  if (cached.caller_and_site == key && cached.address == address) [[likely]]
    return cached.call;
  const Call function = function_around(address);
  const symbols::CodeRange code = function.code;
  std::size_t call = caller;
  while (call > interrupts && calls_[call].code.low != code.low) call = calls_[call].caller;
  if (call <= interrupts || code.low < symbols::bios_end) {
    const auto [known, is_new] = callees_.try_emplace({caller, site, code.low}, calls_.size());
    if (is_new) calls_.push_back({caller, site, code, function.symbol});
    call = known->second;
  }
  cached = {key, address, static_cast<std::uint32_t>(call)};
  return call;
}

void CallLog::push(Frame frame) {
  if (stack_.size() == max_call_depth)
    stack_.erase(stack_.begin(), stack_.begin() + max_call_depth / 2);
  stack_.push_back(frame);
}

void CallLog::enter(std::uint32_t site, std::uint32_t address, std::uint32_t return_address) {
  push({call_of(stack_.back().call, site, address), return_address});
}

// The function that runs gives way to another, as in a tail call.
void CallLog::move_to(std::uint32_t address) {
  const Call& last = calls_[stack_.back().call];
  stack_.back().call = call_of(last.caller, last.site, address);
}

void CallLog::on_run(const emulator::InstructionRun& run) {
  if (run.start != next_ && run.start == emulator::irq_vector) [[unlikely]] {
    push({call_of(interrupts, 0, run.start), next_, true});
  }
  for (std::uint32_t done = 0; done < run.size();) {
    const std::uint32_t address = run.address(done);
    if (!calls_[stack_.back().call].code.contains(address)) move_to(address);
    Call& call = calls_[stack_.back().call];
    if (call.recent_cycles == 0) [[unlikely]] {
      call.cycles.resize((call.code.high - call.code.low + 1) / 2);
      recent_calls_.push_back(stack_.back().call);
    }
    const std::uint32_t end =
        run.end() <= call.code.high ? run.size() : (call.code.high - run.start - 1) / run.width + 1;
    std::uint64_t* cycles = &call.cycles[(address - call.code.low) / 2];
    std::uint32_t sum = 0;
    for (const std::uint32_t stride = run.width / 2; done < end; ++done, cycles += stride) {
      *cycles += run.cycles[done];
      sum += run.cycles[done];
    }
    call.recent_cycles += sum;
  }
  next_ = run.next;
  if (run.jumps()) follow_jump(run);
}

void CallLog::follow_jump(const emulator::InstructionRun& run) {
  const symbols::CodeRange code = calls_[stack_.back().call].code;
  const bool sets_return = (run.link & ~1U) == run.end();
  // Thumb code also makes its far jumps with the instruction that calls.
  if (sets_return && (!code.contains(run.next) || run.next == code.low))
    return enter(run.end() - run.width, run.next, run.end());
  // Thumb code calls through a pointer by calling a lone bx, which may lie within the caller.
  Frame& frame = stack_.back();
  if (sets_return) std::tie(frame.stub, frame.stub_return) = std::pair(run.next, run.end());
  if (run.start == frame.stub && run.size() == 1 && (run.link & ~1U) == frame.stub_return &&
      !code.contains(run.next))
    return enter(frame.stub_return - run.width, run.next, frame.stub_return);
  if (code.contains(run.next) && run.next != frame.return_address) return;
  if (!return_to(run.next, run.start < symbols::bios_end) && !code.contains(run.next))
    move_to(run.next);
}

// A switch's helper and longjmp come back to a caller, but not to where it made the call.
bool CallLog::return_to(std::uint32_t address, bool is_from_bios) {
  for (std::size_t depth = stack_.size() - 1; depth > 0; --depth) {
    const Frame& frame = stack_[depth];
    const symbols::CodeRange caller = calls_[stack_[depth - 1].call].code;
    const bool returns = frame.is_interrupt
                             ? is_from_bios && address == frame.return_address
                             : address == frame.return_address ||
                                   (caller.contains(address) && address != caller.low &&
                                    address >= symbols::bios_end);
    if (returns) {
      stack_.resize(depth);
      return true;
    }
    if (frame.is_interrupt) break;
  }
  return false;
}

std::uint32_t CallLog::pending_interrupt_cycles(const emulator::Target& console) const {
  const std::uint32_t pc = console.registers().r.back();
  return pc != next_ && pc == emulator::irq_vector ? cycles_to_take_interrupt : 0;
}

std::vector<std::pair<std::size_t, std::uint32_t>> CallLog::take_recent() {
  std::vector<std::pair<std::size_t, std::uint32_t>> recent;
  recent.reserve(recent_calls_.size());
  for (const std::size_t call : recent_calls_)
    recent.emplace_back(call, std::exchange(calls_[call].recent_cycles, 0));
  recent_calls_.clear();
  return recent;
}

}  // namespace framelock::observe
