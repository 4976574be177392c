#include "tools/observe/profile.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "tools/gba/symbols/names.h"
#include "tools/machines/rom/budget.h"
#include "tools/observe/build.h"
#include "tools/observe/call_log.h"
#include "tools/observe/rerun.h"

namespace framelock::observe {
namespace {

// Turns the addresses of a log into the names of functions.
class StackNamer {
 public:
  StackNamer(const symbols::Symbols& symbols, Profile& profile)
      : symbols_(symbols), profile_(profile) {}

  // Returns the function that holds an instruction, and then the game's own that are inlined there.
  const Profile::Stack& functions_at(std::uint32_t pc) {
    const auto [known, is_new] = by_address_.try_emplace(pc);
    if (!is_new) return *known->second;
    std::vector<const symbols::SourceLine*> functions = symbols_.functions_at(pc);
    const auto is_left_out = [](const auto* each) {
      return !each->is_own() || each->function.empty();
    };
    functions.erase(std::remove_if(functions.begin() + 1, functions.end(), is_left_out),
                    functions.end());
    Profile::Stack& names = by_functions_[functions];
    for (std::size_t i = names.size(); i < functions.size(); ++i) {
      names.push_back(functions[i]->function);
      if (functions[i]->line != 0) profile_.declarations.try_emplace(names.back(), *functions[i]);
    }
    return *(known->second = &names);
  }

  // Assembly's functions may overlap, so it takes the name at which the call entered it.
  std::string name_of(const CallLog::Call& call) {
    const std::string& name = functions_at(call.code.low).front();
    const bool is_assembly = call.symbol != nullptr && !profile_.declarations.contains(name) &&
                             !symbols_.image().is_overlaid(call.code.low);
    return is_assembly ? symbols::plain_name(call.symbol->linker_name) : name;
  }

  void add_stacks(std::span<const CallLog::Call> calls) {
    // Each is the stack that ends in a call's own function.
    std::vector<Profile::Stack> stacks{{}, {std::string(interrupt_name)}};
    for (const CallLog::Call& call : calls.subspan(stacks.size())) {
      Profile::Stack stack = stacks[call.caller];
      if (call.caller > CallLog::interrupts)
        stack = with_inlined(std::move(stack), functions_at(call.site));
      push(stack, name_of(call));
      std::map<const Profile::Stack*, std::uint64_t> cycles;
      for (std::uint32_t i = 0; i < call.cycles.size(); ++i) {
        if (call.cycles[i] != 0) cycles[&functions_at(call.code.low + 2 * i)] += call.cycles[i];
      }
      for (const auto& [functions, sum] : cycles)
        profile_.stacks[with_inlined(stack, *functions)] += sum;
      stacks.push_back(std::move(stack));
    }
  }

 private:
  // The compiler may split a function into parts that call each other.
  static void push(Profile::Stack& stack, const std::string& name) {
    if (stack.empty() || stack.back() != name) stack.push_back(name);
  }

  static Profile::Stack with_inlined(Profile::Stack stack, const Profile::Stack& functions) {
    for (const std::string& name : std::span(functions).subspan(1)) push(stack, name);
    return stack;
  }

  const symbols::Symbols& symbols_;
  Profile& profile_;
  std::unordered_map<std::uint32_t, const Profile::Stack*> by_address_;
  std::map<std::vector<const symbols::SourceLine*>, Profile::Stack> by_functions_;
};

// Keeps the time of each frame of one console, and the calls of the worst.
class FrameTimer {
 public:
  FrameTimer(emulator::ConsoleGroup& consoles, std::size_t seat, const symbols::Symbols& symbols)
      : consoles_(consoles), seat_(seat), symbols_(symbols), log_(symbols, consoles[seat]) {
    observation_.begin(log_);
  }

  void end_frame(std::uint32_t number) {
    const emulator::Console::Cycles now = consoles_[seat_].cycles();
    Timed timed{{number, now.all - last_.all, consoles_.busy_cycles(seat_),
                 machines::Budget::of(consoles_, seat_).cpu},
                log_.take_recent()};
    const std::uint32_t halted = now.halted - last_.halted;
    const std::uint32_t pending_before =
        std::exchange(pending_, log_.pending_interrupt_cycles(consoles_[seat_]));
    timed.dma = timed.frame.cycles - halted - pending_ + pending_before;
    for (const auto& [call, cycles] : timed.calls) timed.dma -= cycles;
    last_ = now;
    halted_ += halted;
    dma_ += timed.dma;
    frames_.push_back(timed.frame);
    const auto cpu_of = [](const Timed& each) { return each.frame.cpu; };
    const auto place = std::ranges::upper_bound(worst_, timed.frame.cpu, std::greater(), cpu_of);
    worst_.insert(place, std::move(timed));
    if (worst_.size() > Profile::worst_frames_kept) worst_.pop_back();
  }

  void stop() { observation_.end(); }

  Profile finish() && {
    Profile profile{.frames = std::move(frames_)};
    StackNamer namer(symbols_, profile);
    namer.add_stacks(log_.calls());
    if (halted_ > 0) profile.stacks[{std::string(halted_name)}] = halted_;
    if (pending_ > 0) profile.stacks[{std::string(interrupt_name)}] = pending_;
    if (dma_ > 0) profile.stacks[{std::string(dma_name)}] = dma_;
    for (const Timed& timed : worst_) {
      std::map<std::string, std::uint32_t> sums;
      if (timed.dma > 0) sums[std::string(dma_name)] = timed.dma;
      for (const auto& [call, cycles] : timed.calls)
        sums[namer.name_of(log_.calls()[call])] += cycles;
      Profile::WorstFrame worst{timed.frame, {sums.begin(), sums.end()}};
      std::ranges::stable_sort(worst.cycles, std::greater(),
                               [](const auto& each) { return each.second; });
      profile.worst_frames.push_back(std::move(worst));
    }
    return profile;
  }

 private:
  struct Timed {
    Profile::Frame frame;
    std::vector<std::pair<std::size_t, std::uint32_t>> calls;
    std::uint32_t dma = 0;  // the cycles in which the CPU neither ran nor was halted
  };

  emulator::ConsoleGroup& consoles_;
  std::size_t seat_;
  const symbols::Symbols& symbols_;
  CallLog log_;
  Observation observation_{consoles_[seat_]};
  emulator::Console::Cycles last_ = consoles_[seat_].cycles();
  std::uint64_t halted_ = 0;
  std::uint64_t dma_ = 0;
  std::uint32_t pending_ = 0;  // at the end of the last frame
  std::vector<Profile::Frame> frames_;
  std::vector<Timed> worst_;
};

}  // namespace

Profile profile_replay(const machines::Playable& playable, std::size_t seat,
                       formats::Stretch stretch) try {
  const Build build(playable.game);
  Rerun rerun(playable, {});
  const std::uint32_t untraced = rerun.untraced_ticks();
  // A replay with no frames has an empty profile.
  const std::uint32_t first = stretch.first == 1 ? untraced : rerun.ticks_after(stretch.first) - 1;
  const std::uint32_t end = std::min(rerun.length() - untraced, stretch.last) + untraced;
  std::optional<FrameTimer> timer;
  std::uint32_t last_whole = 0;
  try {
    rerun.play_to(end, [&](std::size_t each, std::uint32_t ticks) {
      if (each != seat || ticks < first || ticks > end) return;
      if (ticks == first) timer.emplace(rerun.consoles(), seat, build.symbols());
      if (ticks > first) timer->end_frame(last_whole = ticks - untraced);
      if (ticks == end) timer->stop();
    });
  } catch (const machines::Fault& fault) {
    // The frame that never ended has no time, so its cycles must not count.
    const bool is_cut = last_whole + untraced < end && last_whole >= stretch.first;
    Profile profile = is_cut           ? profile_replay(playable, seat, {stretch.first, last_whole})
                      : last_whole > 0 ? std::move(*timer).finish()
                                       : Profile();
    profile.fault = fault;
    return profile;
  }
  return std::move(*timer).finish();
} catch (const machines::Fault& fault) {
  return {.fault = fault};
}

}  // namespace framelock::observe
