#include "tools/inspect/why/first_difference.h"

#include <algorithm>
#include <map>
#include <set>

#include "tools/base/error.h"
#include "tools/base/parallel.h"
#include "tools/inspect/why/changed_lines.h"
#include "tools/inspect/why/lifetime.h"
#include "tools/inspect/why/shared_variables.h"
#include "tools/inspect/why/slow_play.h"
#include "tools/machines/rom/watched.h"

namespace framelock::inspect {
using Row = SharedVariables::Row;
namespace {

constexpr std::int64_t unreadable = formats::Value::unreadable;
constexpr std::uint32_t ticks_in_batch = 32;
constexpr std::size_t most_values_kept = 1024;

// Such a number may be a pointer that is kept as an integer.
bool are_addresses(const symbols::Format& format, std::int64_t a, std::int64_t b) {
  const auto is_address = [](std::int64_t raw) {
    return symbols::is_mapped(static_cast<std::uint32_t>(raw), 1) && raw == (raw & 0x0FFF'FFFF);
  };
  const bool is_plain = format.kind == symbols::Format::Kind::integer && format.scale == 1;
  return is_plain && is_address(a) && is_address(b) && a >> 24 == b >> 24;
}

// Returns "a[].b" for "a[3].b".
std::string without_indices(std::string path) {
  for (std::size_t at = 0; (at = path.find('[', at)) != std::string::npos; ++at)
    path.erase(at + 1, path.find(']', at) - at - 1);
  return path;
}

// Plays two builds side by side, a batch of ticks at a time, and compares their variables.
class DifferenceFinder {
 public:
  DifferenceFinder(const formats::Replay& replay, const std::array<observe::Build, 2>& builds,
                   const DifferenceSearch& search)
      : builds_(builds),
        reruns_{observe::Rerun({replay, builds[0].game()}, {true, true}),
                observe::Rerun({replay, builds[1].game()}, {true, true})},
        variables_(builds, search.patterns),
        first_(search.from ? reruns_[new_side].ticks_after(*search.from) - 1 : 0) {
    for (std::size_t seat = 0; seat < reruns_[0].consoles().size(); ++seat) {
      if (search.seat.value_or(seat) == seat) seats_.push_back({seat});
    }
  }

  FirstDifference run() && {
    const std::uint32_t last = std::min(reruns_[0].length(), reruns_[1].length());
    for (std::uint32_t first = first_; first <= last && !has_diverged(); first += ticks_in_batch) {
      const std::uint32_t end = std::min(first + ticks_in_batch, last + 1);
      do {
        play_batch(first, end);
      } while (variables_.add_new_locals());
      for (std::uint32_t ticks = first; ticks < end && !has_diverged(); ++ticks) {
        for (Seat& seat : seats_) {
          if (!has_diverged()) compare(seat, ticks);
        }
      }
    }
    result_.variables_compared = variables_.constants().size();
    for (std::size_t index = 0; index < variables_.size(); ++index) {
      const auto [old, now] = variables_[index].sides;
      if (old != nullptr && now != nullptr && !variables_[index].is_hardware())
        ++result_.variables_compared;
    }
    if (!divergence_ && picture_divergence_) divergence_ = std::move(picture_divergence_);
    if (divergence_) explain(*divergence_);
    return std::move(result_);
  }

 private:
  struct Sample {
    bool is_taken = false;
    std::uint32_t video_frame = 0;
    Row row = {};
  };

  struct Seat {
    std::size_t number = 0;
    std::array<std::array<Sample, ticks_in_batch>, 2> samples = {};
    std::vector<bool> is_left_out = {};
    // Memory that nothing has set yet may differ, for as long as it holds these values.
    std::map<std::size_t, std::array<std::int64_t, 2>> unset = {};
  };

  struct Divergence {
    std::size_t seat = 0;
    std::uint32_t ticks = 0;
    std::vector<std::size_t> variables;  // none if a build stopped
  };

  bool has_diverged() const { return divergence_.has_value(); }
  Sample& sample(Seat& seat, Side side, std::uint32_t ticks) const {
    return seat.samples[side][(ticks - first_) % ticks_in_batch];
  }

  void play_batch(std::uint32_t first, std::uint32_t end) {
    for_each_index(2, 0, [&](std::size_t index) {
      const Side side = both_sides[index];
      observe::Rerun& rerun = reruns_[side];
      for (Seat& seat : seats_) {
        for (Sample& each : seat.samples[side]) each.is_taken = false;
      }
      rerun.rewind_all(first);
      try {
        rerun.play_to(end - 1, [&](std::size_t number, std::uint32_t ticks) {
          const auto seat = std::ranges::find(seats_, number, &Seat::number);
          if (seat == seats_.end() || ticks < first || ticks >= end) return;
          Sample& taken = sample(*seat, side, ticks);
          taken.is_taken = true;
          taken.video_frame = rerun.consoles()[number].video_frame();
          variables_.read(side, rerun.consoles()[number], taken.row);
          if (ticks == first_ && seat == seats_.begin())
            read_constants(side, rerun.consoles()[number]);
        });
      } catch (const machines::Fault& fault) {
        faults_[side] = fault;
      }
    });
  }

  void read_constants(Side side, const emulator::Console& console) {
    symbols::Reader reader(console);
    constants_[side].clear();
    for (const SharedVariables::Variable& constant : variables_.constants())
      constants_[side].push_back(reader.read(constant.sides[side]->watch).value_or(unreadable));
  }

  static bool differ(const SharedVariables::Variable& variable, std::int64_t old,
                     std::int64_t now) {
    return old != now && old != unreadable && now != unreadable &&
           !are_addresses(variable.any().watch.format(), old, now);
  }

  void compare(Seat& seat, std::uint32_t ticks) {
    const Sample& old = sample(seat, old_side, ticks);
    const Sample& now = sample(seat, new_side, ticks);
    if (!old.is_taken || !now.is_taken) {
      divergence_ = {seat.number, ticks, {}};
      return;
    }
    seat.is_left_out.resize(variables_.size());
    std::vector<std::size_t> differing;
    for (std::size_t i = 0; i < variables_.size(); ++i) {
      if (old.row[i] == now.row[i] || seat.is_left_out[i]) [[likely]]
        continue;
      const auto unset = seat.unset.find(i);
      if (unset != seat.unset.end() && unset->second == std::array{old.row[i], now.row[i]})
        continue;
      const bool is_late = picture_divergence_ && variables_[i].is_hardware();
      if (!is_late && differ(variables_[i], old.row[i], now.row[i])) differing.push_back(i);
    }
    if (!differing.empty()) drop_unset(seat, ticks, differing);
    if (!differing.empty()) drop_timing_dependent(seat, ticks, differing);
    if (ticks == first_) return note_initial_differences(seat, old.row, now.row, differing);
    if (differing.empty()) return;
    const auto is_hardware = [&](std::size_t i) { return variables_[i].is_hardware(); };
    const bool is_picture = std::ranges::all_of(differing, is_hardware);
    if (!is_picture) std::erase_if(differing, is_hardware);
    (is_picture ? picture_divergence_ : divergence_) =
        Divergence{seat.number, ticks, std::move(differing)};
  }

  // Drops the variables that change when the CPU is slowed. While the builds keep to the same video
  // frames, lag cannot be the cause, so the slowing must not make the game lag.
  void drop_timing_dependent(Seat& seat, std::uint32_t ticks, std::vector<std::size_t>& differing) {
    const bool may_lag =
        sample(seat, old_side, ticks).video_frame != sample(seat, new_side, ticks).video_frame;
    std::array<Row, 2> slow;
    for_each_index(2, 0, [&](std::size_t index) {
      const Side side = both_sides[index];
      play_slowly(reruns_[side], seat.number, ticks, may_lag, [&] {
        variables_.read(side, reruns_[side].consoles()[seat.number], slow[side]);
      });
      reruns_[side].rewind(seat.number, ticks);
    });
    std::set<std::string> arrays;
    std::erase_if(differing, [&](std::size_t i) {
      const bool depends_on_timing = std::ranges::any_of(both_sides, [&](Side side) {
        return !slow[side].empty() && slow[side][i] != unreadable &&
               slow[side][i] != sample(seat, side, ticks).row[i];
      });
      if (depends_on_timing) arrays.insert(without_indices(variables_[i].any().path));
      return depends_on_timing;
    });
    // The other elements of an array hold the same kind of thing, such as each frame's time.
    for (std::size_t i = 0; i < variables_.size() && !arrays.empty(); ++i) {
      if (arrays.contains(without_indices(variables_[i].any().path))) seat.is_left_out[i] = true;
    }
    std::erase_if(differing, [&](std::size_t i) { return seat.is_left_out[i]; });
    for (const std::string& name : arrays) {
      if (std::ranges::count(result_.timing_dependent, name) == 0)
        result_.timing_dependent.push_back(name);
    }
  }

  void drop_unset(Seat& seat, std::uint32_t ticks, std::vector<std::size_t>& differing) {
    for (const Side side : both_sides) {
      std::vector<std::size_t> unfixed = differing;
      std::erase_if(unfixed, [&](std::size_t i) { return variables_[i].any().watch.address(); });
      if (unfixed.empty()) return;
      std::vector<Unfixed> values;
      values.reserve(unfixed.size());
      for (const std::size_t i : unfixed)
        values.push_back({&variables_[i].sides[side]->watch, variables_[i].holder[side]});
      const std::vector<Lifetime> lifetimes =
          find_lifetimes(reruns_[side], seat.number, ticks, values, builds_[side].symbols());
      for (std::size_t k = 0; const std::size_t i : unfixed) {
        const Lifetime lifetime = lifetimes[k++];
        if (lifetime == Lifetime::live) continue;
        std::erase(differing, i);
        seat.is_left_out[i] = lifetime == Lifetime::temporary;
        seat.unset[i] = {sample(seat, old_side, ticks).row[i],
                         sample(seat, new_side, ticks).row[i]};
      }
    }
  }

  void note_initial_differences(Seat& seat, const Row& old, const Row& now,
                                std::span<const std::size_t> differing) {
    const auto add = [&](const SharedVariables::Variable& variable, std::int64_t a,
                         std::int64_t b) {
      const symbols::ListedVariable& listed = variable.any();
      if (&seat != seats_.data() || variable.is_hardware()) return;
      result_.initial.push_back(
          {listed.path,
           {value_of(*variable.sides[old_side]).text(a), value_of(listed).text(b)},
           {listed.file, listed.line, "", listed.is_library}});
    };
    for (const std::size_t i : differing) {
      add(variables_[i], old[i], now[i]);
      seat.is_left_out[i] = true;
    }
    for (std::size_t i = 0; const SharedVariables::Variable& constant : variables_.constants()) {
      if (differ(constant, constants_[0][i], constants_[1][i]))
        add(constant, constants_[0][i], constants_[1][i]);
      ++i;
    }
  }

  static NamedValue value_of(const symbols::ListedVariable& listed) {
    return {listed.path, listed.watch, machines::shown_column(listed.watch.format())};
  }

  std::vector<NamedValue> values_of(Side side, std::span<const std::size_t> indices) const {
    std::vector<NamedValue> values;
    values.reserve(indices.size());
    for (const std::size_t i : indices) values.push_back(value_of(*variables_[i].sides[side]));
    return values;
  }

  observe::TickWrites writes_of(Side side, std::size_t seat, std::uint32_t ticks,
                                std::span<const NamedValue> values) {
    return find_writes(reruns_[side], seat, ticks, watches_of(values), &builds_[side].symbols());
  }

  void explain(const Divergence& divergence) {
    result_.frame = std::int64_t{divergence.ticks} - reruns_[new_side].untraced_ticks();
    result_.seat = divergence.seat;
    result_.differing = divergence.variables.size();
    if (divergence.variables.empty()) result_.faults = faults_;
    const auto kept =
        std::span(divergence.variables).first(std::min(result_.differing, most_values_kept));
    for (const Side side : std::span(both_sides).first(kept.empty() ? 0 : 2)) {
      result_.values[side] = values_of(side, kept);
      result_.writes[side] =
          writes_of(side, divergence.seat, divergence.ticks, result_.values[side]);
    }
    TickLines lines = find_exclusive_lines(builds_, reruns_, divergence.seat, divergence.ticks);
    result_.exclusive_lines = std::move(lines.exclusive);
    result_.changed_lines = find_changed_lines(builds_, lines.instructions);
  }

  const std::array<observe::Build, 2>& builds_;
  std::array<observe::Rerun, 2> reruns_;
  SharedVariables variables_;
  std::uint32_t first_;  // the ticks after which the builds are first compared
  std::vector<Seat> seats_;
  std::array<Row, 2> constants_;
  std::array<std::optional<machines::Fault>, 2> faults_;
  std::optional<Divergence> divergence_;
  std::optional<Divergence> picture_divergence_;  // which counts only if no variable ever differs
  FirstDifference result_;
};

}  // namespace

FirstDifference find_first_difference(const formats::Replay& replay,
                                      const std::array<observe::Build, 2>& builds,
                                      const DifferenceSearch& search) {
  FirstDifference found = DifferenceFinder(replay, builds, search).run();
  if (found.variables_compared == 0 && !search.patterns.empty())
    throw InputError("no variable that the builds share has such a path; `watches` lists them");
  return found;
}

}  // namespace framelock::inspect
