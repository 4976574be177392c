#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/parallel.h"
#include "tools/base/text.h"
#include "tools/observe/profile.h"
#include "tools/observe/rerun.h"
#include "tools/verify/review/rebuild.h"

namespace framelock::review {
using observe::Profile;
namespace {

// Code that only moves in memory gains or loses a few cycles, as the cartridge prefetches.
constexpr double min_growth_cycles = 100;  // in a mean frame
constexpr double min_growth = 1.1;
// A replay that plays out differently gives the same code other work.
constexpr double min_growth_if_moved = 1.5;

// Finds the instructions of the loops that a console counts as waiting.
class WaitLog final : public emulator::Observer {
 public:
  explicit WaitLog(const emulator::Console& console) : console_(console) {}

  Needs needs() const override { return {.runs = true}; }

  // The console counts a turn of a wait when it ends, so the latest runs are that turn.
  void on_run(const emulator::InstructionRun& run) override {
    Run& latest = runs_[++count_ % runs_.size()] = {run.end()};
    for (const std::uint32_t cycles : run.cycles) latest.cycles += cycles;
    const std::uint32_t before = std::exchange(waited_, waited());
    std::int64_t left = waited_ - before;
    for (std::size_t back = 0; back < std::min(count_, runs_.size()); ++back) {
      const Run& each = runs_[(count_ - back) % runs_.size()];
      if (2 * left <= each.cycles) break;
      left -= each.cycles;
      // The first turn may begin in the middle of a run, but always holds its end.
      last_instructions_.insert(each.end - 2);
    }
  }

  const std::set<std::uint32_t>& last_instructions() const { return last_instructions_; }

 private:
  struct Run {
    std::uint32_t end = 0;
    std::uint32_t cycles = 0;
  };

  std::uint32_t waited() const {
    const emulator::Console::Cycles cycles = console_.cycles();
    return cycles.idle - cycles.halted;
  }

  const emulator::Console& console_;
  std::uint32_t waited_ = waited();
  std::array<Run, 32> runs_{};
  std::size_t count_ = 0;
  std::set<std::uint32_t> last_instructions_;
};

bool polls(const Profile& profile) {
  std::uint64_t idle = 0;
  for (const Profile::Frame& frame : profile.frames) idle += frame.cycles - frame.busy_cycles;
  const auto halted = profile.stacks.find({std::string(observe::halted_name)});
  return idle > (halted == profile.stacks.end() ? 0 : halted->second);
}

// Names them as a profile does.
void add_functions_that_poll(const machines::Playable& playable, std::size_t seat,
                             std::set<std::string>& names) {
  observe::Rerun rerun(playable, {});
  WaitLog log(rerun.consoles()[seat]);
  observe::Observation observation(rerun.consoles()[seat]);
  observation.begin(log);
  rerun.play_to(rerun.length());
  const observe::Build build(playable.game);
  for (const std::uint32_t address : log.last_instructions()) {
    const auto functions = build.symbols().functions_at(address);
    const auto own = std::find_if(functions.rbegin(), functions.rend() - 1, [](const auto* each) {
      return each->is_own() && !each->function.empty();
    });
    names.insert((*own)->function);
  }
}

// Returns the cycles of a mean frame. A library's go to the game's own function that called it.
std::map<std::string, double> work_by_function(const Profile& profile,
                                               const std::set<std::string>& waiting) {
  const auto is_own = [&](const std::string& name) {
    const auto found = profile.declarations.find(name);
    return found != profile.declarations.end() && found->second.is_own();
  };
  std::map<std::string, double> work;
  for (const auto& [stack, cycles] : profile.stacks) {
    if (waiting.contains(stack.back())) continue;
    const auto own = std::find_if(stack.rbegin(), stack.rend(), is_own);
    work[own != stack.rend() ? *own : stack.back()] +=
        static_cast<double>(cycles) / static_cast<double>(profile.frames.size());
  }
  return work;
}

double total_of(const std::map<std::string, double>& work) {
  double total = 0;
  for (const auto& [name, cycles] : work) total += cycles;
  return total;
}

void add_slower(const BuildPair& pair, std::size_t seat, std::vector<SlowerFunction>& slower) {
  const Profile old = observe::profile_replay(pair.old, seat);
  const Profile now = observe::profile_replay(pair.now, seat);
  if (old.fault || now.fault) return;
  std::set<std::string> waiting{std::string(observe::halted_name)};
  if (polls(old)) add_functions_that_poll(pair.old, seat, waiting);
  if (polls(now)) add_functions_that_poll(pair.now, seat, waiting);
  const auto old_work = work_by_function(old, waiting);
  const auto new_work = work_by_function(now, waiting);
  // Unless the whole has grown, a function that is new has only been renamed or split off.
  const bool has_grown = total_of(new_work) >= total_of(old_work) + min_growth_cycles;
  for (const auto& [name, cycles] : new_work) {
    const auto known = old_work.find(name);
    if (known == old_work.end() && !has_grown) continue;
    const double before = known == old_work.end() ? 0 : known->second;
    if (cycles < before + min_growth_cycles ||
        cycles < before * (pair.has_moved ? min_growth_if_moved : min_growth))
      continue;
    slower.push_back({printable(name), static_cast<std::uint64_t>(before),
                      static_cast<std::uint64_t>(cycles), printable_path(pair.now.replay.path)});
  }
}

}  // namespace

std::vector<SlowerFunction> find_slower_functions(std::span<const BuildPair> pairs, int jobs) {
  std::vector<std::vector<SlowerFunction>> by_replay(pairs.size());
  for_each_index(pairs.size(), jobs, [&](std::size_t i) {
    try {
      for (int seat = 0; seat < pairs[i].now.game->traits().player_count; ++seat)
        add_slower(pairs[i], seat, by_replay[i]);
    } catch (const InputError&) {
      return;  // it needs a watch that the old build lacks
    }
  });
  std::vector<SlowerFunction> all;
  for (const auto& found : by_replay) all.insert(all.end(), found.begin(), found.end());
  std::ranges::stable_sort(all, std::greater(),
                           [](const SlowerFunction& each) { return each.now - each.before; });
  std::vector<SlowerFunction> worst;
  for (std::set<std::string> seen; const SlowerFunction& each : all) {
    if (seen.insert(each.name).second) worst.push_back(each);
  }
  return worst;
}

}  // namespace framelock::review
