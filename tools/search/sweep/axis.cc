#include "tools/search/sweep/axis.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tools/base/error.h"
#include "tools/base/text.h"

namespace framelock::search {
using formats::TuningKey;
namespace {

constexpr double unscaled_steps = 100;

TuningKey key_for(const formats::KeyRef& target, std::span<const Script> scripts) {
  if (target.owner == formats::cable) throw InputError("a sweep cannot vary the cable; use --set");
  if (target.owner != formats::own_game) {
    const sim::Model& model = sim::all_models()[formats::find_model(target.owner)];
    return TuningKey::of(model.keys[formats::find_key(model, target.name)]);
  }
  std::vector<TuningKey> all;
  for (const Script& script : scripts) {
    if (script.game->traits().owner != target.owner) continue;
    for (const TuningKey& key : script.game->keys()) {
      if (std::ranges::count(all, key.name, &TuningKey::name) == 0) all.push_back(key);
    }
  }
  return all[find_key(all, target.name)];
}

}  // namespace

Axis::Axis(std::string_view text, std::span<const Script> scripts) {
  const auto sides = split(text, '=');
  std::vector<double> numbers;
  for (const std::string_view part : split(sides.back(), ':')) {
    numbers.push_back(parse_number(part).value_or(NAN));
  }
  if (sides.size() != 2 || numbers.size() < 2 || numbers.size() > 3 ||
      !(numbers[0] <= numbers[1]) || (numbers.size() == 3 && !(numbers[2] > 0))) {
    throw InputError(
        fmt::format("{} is not MODEL.KEY=LOW:HIGH or LOW:HIGH:STEP, such as "
                    "friction.gravity=0.02:0.2",
                    quote(text)));
  }
  target_ = formats::KeyRef::parse(sides[0]);
  key_ = key_for(target_, scripts);
  low_ = numbers[0];
  const double span = numbers[1] - low_;
  step_ = numbers.size() == 3 ? numbers[2] : key_.scale == 0 ? span / unscaled_steps : 0;
  double steps = step_ == 0 ? 0 : std::floor(span / step_ + 1e-9);
  if (key_.scale != 0) {
    const std::int64_t raw_steps = key_.to_raw(numbers[1]) - key_.to_raw(low_);
    // A step that is finer than the key would try its values twice.
    if (step_ * static_cast<double>(key_.scale) <= 1) step_ = 0;
    if (step_ == 0) steps = static_cast<double>(raw_steps);
    if (key_.is_whole)
      TuningKey{.name = "the step", .scale = 1, .is_whole = true, .max = INT64_MAX / 2}.to_raw(
          step_);
  }
  size_ = static_cast<std::size_t>(std::min(steps, 1e9)) + 1;
}

std::string Axis::at(std::size_t index) const {
  if (step_ == 0 && key_.scale != 0)
    return key_.format(key_.to_raw(low_) + static_cast<std::int64_t>(index));
  // The value is rounded at a billionth of a step, so that 0.1 + 0.2 is 0.3.
  const int decimals = step_ == 0 ? 17 : std::max(9 - static_cast<int>(std::log10(step_)), 0);
  const double exact = low_ + step_ * static_cast<double>(index);
  const double value = parse_number(fmt::format("{:.{}f}", exact, decimals)).value_or(exact) + 0.0;
  return key_.scale == 0 ? fmt::format("{}", value) : key_.format(key_.floored(value));
}

bool Axis::varies(const Script& script) const {
  const machines::Game& game = *script.game;
  return !script.steps.empty() && std::ranges::any_of(game.keys(), [&](const TuningKey& key) {
    return target_.is(game.traits().owner, key.name);
  });
}

}  // namespace framelock::search
