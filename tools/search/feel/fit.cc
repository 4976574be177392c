#include "tools/search/feel/fit.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/search/random.h"

namespace framelock::search {
namespace {

constexpr double largest_want = 100'000;
constexpr double tolerable_error = 0.002 * 0.002;  // accepted if it leaves a key unchanged
constexpr double negligible_error = 0.0005 * 0.0005;
constexpr int restarts = 4;
constexpr std::size_t tries_per_key = 200;  // without a gain, before a climb ends

Want parse_want(std::string_view text) {
  const auto sides = split(text, '=');
  const auto value = parse_number(sides.back());
  if (sides.size() != 2 || !value || *value < 0 || *value > largest_want) {
    throw InputError(fmt::format("{} is not MEASURE=NUMBER from 0 to {}, such as jump_height=48",
                                 quote(text), largest_want));
  }
  std::array<std::string_view, measures.size()> names;
  std::ranges::transform(measures, names.begin(), &Measure::name);
  return {index_among(names, sides[0], "measure"), *value};
}

// Holds a raw value for each key. An empty one leaves its key as it was.
using Changes = std::vector<std::optional<std::int64_t>>;

struct Guess {
  Changes changes;
  double error = 0;  // the sum of the squares of the misses
};

// Returns the keys that hold a number. A key with no scale is given one, and keeps its sign.
std::vector<formats::TuningKey> adjustable_keys(const machines::Game& game) {
  constexpr std::int64_t scale = 10'000;
  std::vector<formats::TuningKey> keys = game.keys();
  std::erase_if(keys, [](const formats::TuningKey& key) {
    return !(std::abs(parse_number(key.value).value_or(NAN)) < 1e10);
  });
  for (formats::TuningKey& key : keys) {
    if (key.scale != 0) continue;
    const std::int64_t farthest = (key.value.starts_with('-') ? -scale : scale) * 10'000'000'000;
    key.storage.reset();
    key.scale = scale;
    key.min = std::min<std::int64_t>(farthest, 0);
    key.max = std::max<std::int64_t>(farthest, 0);
  }
  return keys;
}

class Fitter {
 public:
  Fitter(const machines::GamePointer& game, std::span<const Want> wants, const Budget& budget)
      : game_(game), keys_(adjustable_keys(*game)), wants_(wants), budget_(budget) {
    for (const Want& want : wants) wanted_.set(want.measure);
    if (keys_.empty())
      throw InputError(game->traits().file, "it has no key that --want could change");
  }

  // Fits with every key free, and then puts back each key that the fit can do without.
  std::vector<formats::Override> run() {
    std::vector<std::size_t> free = keys_least_basic_first();
    Guess best = improve(evaluate(Changes(keys_.size())), free);
    const double tolerated = std::max(best.error * 1.01, tolerable_error);
    for (const std::size_t key : keys_least_basic_first()) {
      std::vector<std::size_t> others = free;
      std::erase(others, key);
      Changes reverted = best.changes;
      reverted[key].reset();
      Guess without = evaluate(reverted);
      if (without.error > tolerated) without = improve(without, others);
      if (without.error > tolerated) continue;
      best = without;
      free = others;
    }
    best = improve(best, free);
    for (const std::size_t key : free) best = rounded(best, key);
    return overrides_of(best.changes);
  }

 private:
  // A game lists its basic keys first.
  std::vector<std::size_t> keys_least_basic_first() const {
    std::vector<std::size_t> order(keys_.size());
    std::iota(order.rbegin(), order.rend(), 0);
    std::stable_partition(order.begin(), order.end(),
                          [&](std::size_t i) { return keys_[i].is_refinement; });
    return order;
  }

  std::vector<formats::Override> overrides_of(const Changes& changes) const {
    std::vector<formats::Override> overrides;
    for (std::size_t i = 0; i < changes.size(); ++i) {
      if (!changes[i]) continue;
      const std::string value = keys_[i].format(*changes[i]);
      if (value == keys_[i].value && !keys_[i].is_refinement) continue;
      overrides.push_back({{std::string(game_->traits().owner), keys_[i].name}, value});
    }
    return overrides;
  }

  std::int64_t in_force(const Changes& changes, std::size_t index) const {
    if (changes[index]) return *changes[index];
    const formats::TuningKey& key = keys_[index];
    if (!key.is_refinement) return key.parse(key.value);
    const auto now = game_->with(overrides_of(changes))->keys();
    return key.parse(now[find_key(now, key.name)].value);
  }

  Guess evaluate(const Changes& changes) const {
    Feel feel;
    try {
      feel = measure_feel(game_->with(overrides_of(changes)), wanted_);
    } catch (const machines::Fault&) {
      feel = {};  // values that crash the game are as far off as can be
    } catch (const InputError&) {
      feel = {};  // so are values that leave the player in the air
    }
    Guess guess{changes};
    for (const Want& want : wants_) guess.error += want.miss(feel) * want.miss(feel);
    return guess;
  }

  // Steps of every size, on one to three keys at once, get along the narrow valleys and over the
  // plateaus that whole frames make.
  Changes nudged(Changes changes, std::span<const std::size_t> free) {
    const double share = std::ldexp(2.0, -static_cast<int>(random_.roll(11)));
    for (std::uint32_t left = 1 + random_.roll(3); left > 0; --left) {
      const std::size_t index = free[random_.roll(free.size())];
      const std::int64_t raw = in_force(changes, index);
      const double size = std::max(std::abs(static_cast<double>(raw)), 8.0);
      const std::int64_t step = std::lround(random_.signed_fraction() * (1.5 + share * size));
      changes[index] = std::clamp(raw + step, keys_[index].min, keys_[index].max);
    }
    return changes;
  }

  // 150 reads better than 149.99, if it does as well.
  Guess rounded(const Guess& from, std::size_t index) const {
    const formats::TuningKey& key = keys_[index];
    if (!from.changes[index] || key.format(*from.changes[index]) == key.value) return from;
    for (const double step : {10.0, 1.0, 0.5, 0.25}) {
      const double raw_step = std::max(1.0, step * static_cast<double>(key.scale));
      Changes changes = from.changes;
      const double raw = std::round(static_cast<double>(*changes[index]) / raw_step) * raw_step;
      changes[index] = std::clamp(static_cast<std::int64_t>(raw), key.min, key.max);
      Guess guess = evaluate(changes);
      if (guess.error <= std::max(from.error, negligible_error)) return guess;
    }
    return from;
  }

  Guess improve(const Guess& from, std::span<const std::size_t> free) {
    const std::size_t patience = tries_per_key * free.size();
    Guess best = from;
    for (int round = 0; round < restarts && best.error > negligible_error; ++round) {
      Guess climber = from;
      for (std::size_t idle = 0; idle < patience && climber.error > 0 && budget_.has_time();
           ++idle) {
        const Guess next = evaluate(nudged(climber.changes, free));
        if (next.error < climber.error * 0.99) idle = 0;
        if (next.error < climber.error) climber = next;
      }
      if (climber.error < best.error) best = climber;
    }
    return best;
  }

  const machines::GamePointer& game_;
  std::vector<formats::TuningKey> keys_;
  std::span<const Want> wants_;
  const Budget& budget_;
  MeasureSet wanted_;
  Random random_{1};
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

std::vector<formats::Override> fit(const machines::GamePointer& game, std::span<const Want> wants,
                                   const Budget& budget) {
  return Fitter(game, wants, budget).run();
}

}  // namespace framelock::search
