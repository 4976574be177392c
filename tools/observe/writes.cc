#include "tools/observe/writes.h"

#include <algorithm>
#include <array>

#include "tools/gba/symbols/cpu_state.h"

namespace framelock::observe {
namespace {

using Watches = std::span<const symbols::Watch* const>;

// Shows a console as it was just before an instruction that is under way or has just run.
class ConsoleAt final : public emulator::Target {
 public:
  ConsoleAt(const emulator::Console& console, std::uint32_t pc) : console_(console), pc_(pc) {}

  std::uint32_t read(std::uint32_t address, std::uint32_t size) const override {
    return console_.read(address, size);
  }
  emulator::Registers registers() const override {
    emulator::Registers registers = console_.registers();
    registers.r.back() = pc_;
    return registers;
  }

 private:
  const emulator::Console& console_;
  std::uint32_t pc_;
};

std::vector<TickWrites::State> states_of(const emulator::Console& console, Watches watches) {
  symbols::Reader reader(console);
  std::vector<TickWrites::State> states;
  states.reserve(watches.size());
  for (const symbols::Watch* watch : watches)
    states.push_back(
        {reader.read(*watch), reader.moves(*watch) ? std::nullopt : reader.address(*watch)});
  return states;
}

class WriteLog final : public emulator::Observer {
 public:
  // `tick` has the states after the tick, and `running` the stack at its end.
  WriteLog(emulator::Console& console, Watches watches, const symbols::Symbols* symbols,
           std::span<const std::uint32_t> running, TickWrites& tick)
      : console_(console),
        watches_(watches),
        symbols_(symbols),
        tick_(tick),
        open_(watches.size()) {
    for (std::size_t watch = 0; watch < watches.size(); ++watch) {
      const auto [raw, address] = tick.after[watch];
      if (address) in_memory_.emplace_back(*address, watch);
      if (!address && raw) moving_.push_back({watch});
    }
    std::ranges::sort(in_memory_);
    for (const std::uint32_t pc : running) {
      if (const symbols::Symbol* function = symbols->image().function_symbol_at(pc))
        holders_.push_back({function->address, function->address + function->size});
    }
  }

  Needs needs() const override { return {.runs = !moving_.empty(), .accesses = true}; }

  void start() {
    tick_.before = states_of(console_, watches_);
    last_held_pc_ = console_.registers().r.back();
    for (Moving& value : moving_) value.last = tick_.before[value.watch].raw;
    if (!moving_.empty()) console_.pause_after(1);
  }

  void on_access(const emulator::BusAccess& access) override {
    constexpr std::uint32_t widest_value = 8;
    if (!access.is_store) return;
    if (!access.dma_channel) note_dma_starts(access);
    const std::uint32_t lowest = access.address - std::min(access.address, widest_value - 1);
    std::vector<std::uint32_t> stack;
    for (auto each = std::ranges::lower_bound(in_memory_, std::pair(lowest, std::size_t{0}));
         each != in_memory_.end() && each->first < access.address + access.size; ++each) {
      const auto [address, watch] = *each;
      if (!access.overlaps(address, watches_[watch]->size())) continue;
      if (stack.empty()) stack = stack_of(access);
      note_store(watch, access, stack);
    }
  }

  // No store shows a change of a local in a register, so the functions that may hold one are
  // stepped. Moving the limit on each time keeps the console from ever pausing.
  void on_run(const emulator::InstructionRun& run) override {
    if (symbols::any_contains(holders_, run.start)) last_held_pc_ = run.end() - run.width;
    const bool is_held = symbols::any_contains(holders_, run.next);
    console_.pause_after(is_held ? console_.instructions() + 1 : UINT64_MAX);
    if (!is_held) return;
    symbols::Reader reader(console_);
    for (Moving& value : moving_) {
      const std::optional<std::int64_t> raw = reader.read(*watches_[value.watch]);
      if (value.last && raw != value.last && value.changed_at.empty()) {
        value.changed_at = stack_at(run.next);
        value.changed_at.front() = last_held_pc_;
      }
      if (!raw) continue;
      if (value.last && raw != value.last)
        add({value.watch, *value.last, *raw, Write::Means::in_register,
             std::move(value.changed_at)});
      value = {value.watch, raw};
    }
  }

  void end() {
    for (const auto& [address, watch] : in_memory_) close(watch);
    // A store to a bitfield rewrites its neighbours too.
    std::erase_if(tick_.writes, [&](const Write& write) {
      const symbols::Watch& watch = *watches_[write.watch];
      return write.from == write.to && watch.format().bits < 8 * watch.size();
    });
  }

 private:
  // A value's latest write, whose result is read when the next one comes.
  struct OpenWrite {
    std::optional<std::size_t> index;
    std::uint32_t bytes = 0;  // a bit for each that it has stored
  };

  // A local that has no lasting place. The compiler may lose sight of it from where it is assigned.
  struct Moving {
    std::size_t watch = 0;
    std::optional<std::int64_t> last = {};
    std::vector<std::uint32_t> changed_at = {};  // the stack where it first was not `last`
  };

  std::vector<std::uint32_t> stack_at(std::uint32_t pc) const {
    std::vector<std::uint32_t> stack;
    if (symbols_ != nullptr) stack = symbols_->stack(ConsoleAt(console_, pc));
    if (stack.empty() || stack.front() != pc) stack.insert(stack.begin(), pc);
    // The BIOS goes back to just after the instruction that called it.
    if (pc < symbols::bios_end && stack.size() > 1 && stack[1] % 2 == 0) --stack[1];
    return stack;
  }

  std::vector<std::uint32_t> stack_of(const emulator::BusAccess& access) const {
    if (const auto channel = access.dma_channel) {
      return dma_stacks_[*channel].empty() ? std::vector{console_.starter_of_dma(*channel)}
                                           : dma_stacks_[*channel];
    }
    const emulator::Registers registers = console_.registers();
    return stack_at(registers.r.back() -
                    ((registers.cpsr & symbols::thumb_status_bit) != 0 ? 2 : 4));
  }

  void note_dma_starts(const emulator::BusAccess& store) {
    constexpr std::uint32_t first_enable = 0x0400'00BB, channel_bytes = 12;
    for (std::uint32_t channel = 0; channel < dma_stacks_.size(); ++channel) {
      if (store.overlaps(first_enable + channel * channel_bytes, 1))
        dma_stacks_[channel] = stack_of(store);
    }
  }

  std::int64_t stored_raw(std::size_t watch) const {
    const std::uint32_t address = tick_.after[watch].address.value_or(0);
    return watches_[watch]->raw_of(
        symbols::load(console_, address, watches_[watch]->size()).value_or(0));
  }

  // Stores to different bytes of one value, as by memcpy, are one write.
  void note_store(std::size_t watch, const emulator::BusAccess& store,
                  const std::vector<std::uint32_t>& stack) {
    std::uint32_t bytes = 0;
    for (std::uint32_t i = 0; i < watches_[watch]->size(); ++i)
      bytes |= store.overlaps(tick_.after[watch].address.value_or(0) + i, 1) ? 1U << i : 0;
    if (!open_[watch].index || (open_[watch].bytes & bytes) != 0) {
      close(watch);
      add({watch, stored_raw(watch), 0, store.dma_channel ? Write::Means::dma : Write::Means::store,
           stack});
    }
    open_[watch].bytes |= bytes;
  }

  void add(Write write) {
    OpenWrite& open = open_[write.watch];
    const bool is_full = open.index && tick_.writes.size() >= TickWrites::max_writes;
    tick_.is_cut_short |= is_full;
    if (!is_full) {
      open.index = tick_.writes.size();
      tick_.writes.emplace_back();
    }
    open.bytes = 0;
    tick_.writes[open.index.value_or(0)] = std::move(write);
  }

  void close(std::size_t watch) {
    if (const auto index = open_[watch].index) tick_.writes[*index].to = stored_raw(watch);
  }

  emulator::Console& console_;
  Watches watches_;
  const symbols::Symbols* symbols_;
  TickWrites& tick_;
  std::vector<OpenWrite> open_;                                   // for each watch
  std::vector<std::pair<std::uint32_t, std::size_t>> in_memory_;  // by address
  std::vector<Moving> moving_;
  std::vector<symbols::CodeRange> holders_;  // the functions that are running at the tick's end
  std::uint32_t last_held_pc_ = 0;
  std::array<std::vector<std::uint32_t>, 4> dma_stacks_;  // of each channel's last start
};

}  // namespace

TickWrites find_writes(Rerun& rerun, std::size_t seat, std::uint32_t ticks, Watches watches,
                       const symbols::Symbols* symbols) {
  emulator::Console& console = rerun.consoles()[seat];
  TickWrites tick;
  std::vector<std::uint32_t> running;
  rerun.rewind(seat, ticks);
  rerun.play_to(ticks, [&](std::size_t each, std::uint32_t now) {
    if (each != seat || now != ticks) return;
    tick.after = states_of(console, watches);
    if (symbols != nullptr) running = symbols->stack(console);
  });
  WriteLog log(console, watches, symbols, running, tick);
  rerun.observe_tick(
      seat, ticks, log, [&] { log.start(); }, [&] { log.end(); });
  return tick;
}

}  // namespace framelock::observe
