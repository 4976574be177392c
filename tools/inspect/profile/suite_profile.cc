#include "tools/inspect/profile/suite_profile.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <numeric>
#include <set>
#include <tuple>
#include <utility>

namespace framelock::inspect {
namespace {

using observe::Profile;

void add_to_names(Profile& profile, std::string_view ending) {
  const auto renamed = [&](std::string name) {
    return name.starts_with('(') ? name : name.append(ending);
  };
  for (const auto& [stack, cycles] : std::exchange(profile.stacks, {})) {
    Profile::Stack names(stack.size());
    std::ranges::transform(stack, names.begin(), renamed);
    profile.stacks[names] = cycles;
  }
  for (const auto& [name, place] : std::exchange(profile.declarations, {}))
    profile.declarations[renamed(name)] = place;
  for (Profile::WorstFrame& worst : profile.worst_frames) {
    for (auto& [name, cycles] : worst.cycles) name = renamed(name);
  }
}

// The folder in which a library was built says nothing to the user.
std::string short_path(const observe::Build& build, const std::string& file) {
  const std::filesystem::path path = build.sources().path_of(file);
  return path.is_absolute() ? path.filename() : path;
}

// Adds up profiles to the same sum in any order.
class ProfileSum {
 public:
  explicit ProfileSum(const RomSuite& suite) : suite_(suite) {
    for (const RomSuite::Replay& replay : suite.replays)
      sum_.replays.push_back({replay.playable.replay.path});
  }

  void add(std::size_t replay, Profile profile) {
    const std::size_t build = suite_.starts[suite_.replays[replay].start].build;
    if (suite_.builds.size() > 1) {
      const std::filesystem::path& elf = suite_.builds[build].symbols().image().file();
      add_to_names(profile, fmt::format(" [{}]", elf.lexically_normal().string()));
    }
    const std::lock_guard lock(mutex_);
    for (const auto& [stack, cycles] : profile.stacks) sum_.stacks[stack] += cycles;
    for (const auto& [name, place] : profile.declarations) {
      const Declaration declaration{build, place.file, place.line};
      Declaration& known = declarations_.try_emplace(name, declaration).first->second;
      known = std::min(known, declaration);
    }
    if (!profile.frames.empty()) sum_.replays[replay].first_frame = profile.frames.front().number;
    for (const Profile::Frame& frame : profile.frames) {
      sum_.replays[replay].cpu.push_back(frame.cpu);
      sum_.cycles += frame.cycles;
    }
    sum_.frames += profile.frames.size();
    add_worst_frames(replay, profile);
  }

  SuiteProfile finish() && {
    std::map<std::pair<std::size_t, std::string>, std::string> paths;
    for (const auto& [name, declaration] : declarations_) {
      const auto& [build, file, line] = declaration;
      const auto [path, is_new] = paths.try_emplace({build, file});
      if (is_new) path->second = short_path(suite_.builds[build], file);
      sum_.places[name] = fmt::format("{}:{}", path->second, line);
    }
    return std::move(sum_);
  }

 private:
  using Declaration = std::tuple<std::size_t, std::string, int>;  // a build, a file and a line

  void add_worst_frames(std::size_t replay, const Profile& profile) {
    std::vector<SuiteProfile::WorstFrame>& all = sum_.worst_frames;
    for (const Profile::WorstFrame& worst : profile.worst_frames) all.push_back({worst, replay});
    std::ranges::sort(all, {}, [](const SuiteProfile::WorstFrame& each) {
      return std::tuple(-std::int64_t{each.frame.cpu}, each.replay, each.frame.number);
    });
    all.resize(std::min(all.size(), Profile::worst_frames_kept));
  }

  const RomSuite& suite_;
  SuiteProfile sum_;
  std::map<std::string, Declaration> declarations_;
  std::mutex mutex_;
};

}  // namespace

SuiteProfile SuiteProfile::of(const RomSuite& suite, const PlayOptions& options,
                              formats::Stretch stretch, observe::OldBuild* old) {
  std::vector<machines::GamePointer> games;
  games.reserve(suite.starts.size());
  for (const RomSuite::Start& start : suite.starts)
    games.push_back(old != nullptr ? old->of(start.game) : start.game);
  ProfileSum sum(suite);
  std::vector<RomSuite::Trouble> troubles(suite.replays.size());
  const auto play = [&](std::size_t i) {
    const auto& [playable, start] = suite.replays[i];
    troubles[i].path = playable.replay.path;
    try {
      const std::size_t seat = observe::seat_of(*games[start], std::max(options.player, 1));
      Profile profile = observe::profile_replay({playable.replay, games[start]}, seat, stretch);
      troubles[i].fault = profile.fault;
      sum.add(i, std::move(profile));
    } catch (const InputError& error) {
      troubles[i].error = error;
    }
  };
  verify::for_each_with_progress("playing", suite.replays.size(), options.jobs, options.on_progress,
                                 play);
  std::erase_if(troubles, [](const auto& each) { return !each.error && !each.fault; });
  SuiteProfile profile = std::move(sum).finish();
  profile.troubles = std::move(troubles);
  return profile;
}

std::int64_t SuiteProfile::per_frame(std::uint64_t sum) const {
  return static_cast<std::int64_t>((sum + frames / 2) / frames);
}

std::map<std::string, SuiteProfile::Cost> SuiteProfile::costs() const {
  std::map<std::string, Cost> all;
  for (const auto& [stack, own] : stacks) {
    all[stack.back()].own += own;
    // A function may stand in a stack twice, as when it is inlined into one that it calls.
    for (const std::string& name : std::set(stack.begin(), stack.end()))
      all[name].with_callees += own;
  }
  return all;
}

std::int64_t SuiteProfile::mean_cpu() const {
  std::uint64_t sum = 0;
  for (const Replay& replay : replays)
    sum = std::accumulate(replay.cpu.begin(), replay.cpu.end(), sum);
  return per_frame(sum);
}

}  // namespace framelock::inspect
