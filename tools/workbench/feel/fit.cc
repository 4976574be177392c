#include "tools/workbench/feel/fit.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "tools/formats/error.h"
#include "tools/formats/text.h"
#include "tools/workbench/dice.h"

namespace framelock::workbench {
using formats::InputError;
namespace {

constexpr double largest_want = 100'000;
constexpr double tolerable_error = 0.002 * 0.002;  // if it spares a key
constexpr double negligible_error = 0.0005 * 0.0005;
constexpr int restarts = 4;
constexpr std::size_t tries_per_key = 200;  // without a gain, before a climb ends

Want parse_want(std::string_view text) {
  const auto sides = formats::split(text, '=');
  const auto value = formats::parse_number(sides.back());
  if (sides.size() != 2 || !value || *value < 0 || *value > largest_want) {
    throw InputError(fmt::format("{} is not MEASURE=NUMBER from 0 to {}, such as jump_height=48",
                                 formats::quote(text), largest_want));
  }
  std::array<std::string_view, measures.size()> names;
  std::ranges::transform(measures, names.begin(), &Measure::name);
  if (const auto index = formats::find_name(names, sides[0])) return {*index, *value};
  throw InputError(fmt::format("unknown measure {}; {}", formats::quote(sides[0]),
                               formats::suggest(sides[0], names)));
}

struct Candidate {
  sim::Tuning tuning;
  double error = 0;  // the sum of the squares of the misses
};

class Fitter {
 public:
  Fitter(const sim::Tuning& start, std::span<const Want> wants) : start_(start), wants_(wants) {
    for (const Want& want : wants) wanted_.set(want.measure);
  }

  // Fits with every key free, and then puts back each key that the fit can do without.
  sim::Tuning run() {
    std::vector<std::size_t> free = keys_least_basic_first();
    Candidate best = improve(judge(start_), free);
    const double tolerated = std::max(best.error * 1.01, tolerable_error);
    for (const std::size_t key : keys_least_basic_first()) {
      std::vector<std::size_t> others = free;
      std::erase(others, key);
      sim::Tuning reverted = best.tuning;
      reverted.values[key] = start_[key];
      Candidate without = judge(reverted);
      if (without.error > tolerated) without = improve(without, others);
      if (without.error > tolerated) continue;
      best = without;
      free = others;
    }
    best = improve(best, free);
    for (const std::size_t key : free) best = rounded(best, key);
    return best.tuning;
  }

 private:
  // A model lists its basic keys first, and a key that follows another is a refinement of it.
  std::vector<std::size_t> keys_least_basic_first() const {
    const auto keys = start_.model().keys;
    std::vector<std::size_t> order(keys.size());
    std::iota(order.rbegin(), order.rend(), 0);
    std::stable_partition(order.begin(), order.end(),
                          [&](std::size_t i) { return !keys[i].follows.empty(); });
    return order;
  }

  Candidate judge(const sim::Tuning& tuning) const {
    const Feel feel = measure_feel(tuning, wanted_);
    Candidate candidate{tuning};
    for (const Want& want : wants_) candidate.error += want.miss(feel) * want.miss(feel);
    return candidate;
  }

  // Steps of every size, on one to three keys at once, get along the narrow valleys and over the
  // plateaus that whole frames make.
  sim::Tuning nudged(sim::Tuning tuning, std::span<const std::size_t> free) {
    const double share = std::ldexp(2.0, -static_cast<int>(dice_.roll(11)));
    for (std::uint32_t left = 1 + dice_.roll(3); left > 0; --left) {
      const std::size_t index = free[dice_.roll(free.size())];
      const sim::Key& key = tuning.model().keys[index];
      const std::int32_t raw = tuning.effective(index);
      const double step = dice_.signed_fraction() * (1.5 + share * std::max(raw, 8));
      tuning.values[index] =
          std::clamp(raw + static_cast<std::int32_t>(std::lround(step)), key.min, key.max);
    }
    return tuning;
  }

  // 150 reads better than 149.99, if it does as well.
  Candidate rounded(const Candidate& from, std::size_t index) const {
    if (from.tuning[index] == start_[index]) return from;
    const sim::Key& key = from.tuning.model().keys[index];
    for (const double step : {10.0, 1.0, 0.5, 0.25}) {
      const double raw_step = std::max(1.0, step * key.unit.raw_per_one);
      sim::Tuning tuning = from.tuning;
      const double raw = std::round(tuning[index] / raw_step) * raw_step;
      tuning.values[index] = std::clamp(static_cast<std::int32_t>(raw), key.min, key.max);
      const Candidate candidate = judge(tuning);
      if (candidate.error <= std::max(from.error, negligible_error)) return candidate;
    }
    return from;
  }

  Candidate improve(const Candidate& from, std::span<const std::size_t> free) {
    const std::size_t patience = tries_per_key * free.size();
    Candidate best = from;
    for (int round = 0; round < restarts && best.error > negligible_error; ++round) {
      Candidate climber = from;
      for (std::size_t idle = 0; idle < patience && climber.error > 0; ++idle) {
        const Candidate next = judge(nudged(climber.tuning, free));
        if (next.error < climber.error * 0.99) idle = 0;
        if (next.error < climber.error) climber = next;
      }
      if (climber.error < best.error) best = climber;
    }
    return best;
  }

  sim::Tuning start_;
  std::span<const Want> wants_;
  MeasureSet wanted_;
  Dice dice_{1};
};

}  // namespace

double Want::miss(const Feel& feel) const {
  constexpr double never = 1e9;
  return std::abs(feel[measure].value_or(never) - value) / (value > 0 ? value : 1);
}

std::vector<Want> parse_wants(std::span<const std::string> texts) {
  std::vector<Want> wants;
  for (const std::string& text : texts) {
    const Want want = parse_want(text);
    if (std::ranges::count(wants, want.measure, &Want::measure) > 0) {
      throw InputError(fmt::format("{} is wanted twice", measures[want.measure].name));
    }
    wants.push_back(want);
  }
  return wants;
}

sim::Tuning fit(const sim::Tuning& start, std::span<const Want> wants) {
  return Fitter(start, wants).run();
}

}  // namespace framelock::workbench
