#include "tools/inspect/position.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <tuple>
#include <vector>

#include "tools/base/text.h"
#include "tools/inspect/play_through.h"
#include "tools/inspect/sprite_tracks.h"

namespace framelock::inspect {
using symbols::ListedVariable;
namespace {

// Accepts pos.x, pos._x, player_x and playerX, but not index.
bool ends_in_axis(std::string_view path, char axis) {
  if (path.ends_with('_')) path.remove_suffix(1);
  if (path.empty() || to_lower(path.back()) != axis) return false;
  return path.size() == 1 || path.back() != axis ||
         std::string_view("._>:").find(path[path.size() - 2]) != path.npos;
}

// Returns the path that y would have beside this x, as in pos.y, playerY, ypos and pos[1].
std::string sibling_path(std::string path) {
  const std::size_t name = path.find_last_of(".>:") + 1;
  const std::size_t letter = path.find_last_of("xX");
  if (path.ends_with("[0]")) return path.replace(path.size() - 2, 1, "1");
  if (letter == std::string::npos || letter < name) return "";
  ++path[letter];
  return path;
}

struct Candidate {
  const ListedVariable* variable = nullptr;
  sim::Pad moved_by = {};
  std::vector<double> values = {};                // on each frame, or NaN
  std::optional<std::int64_t> sprite_scale = {};  // if it moves a sprite
};

// Of player.wizard.pos.x and player.hat.pos.x, the one that is declared first should win.
std::ptrdiff_t length_of_ends(std::string_view path) {
  const std::vector<std::string_view> parts = split(path, '.');
  std::ptrdiff_t length = std::ssize(path);
  for (std::size_t i = 1; i + 2 < parts.size(); ++i) length -= std::ssize(parts[i]);
  return length;
}

auto likeness(const Candidate& candidate, Axis axis) {
  const std::string_view path = candidate.variable->path;
  const bool is_named_so = ends_in_axis(path, axis == Axis::x ? 'x' : 'y');
  const sim::Pad steering = sim::Pad{}.with(sim::Button::left).with(sim::Button::right);
  const bool is_steered = axis == Axis::y || (candidate.moved_by.bits & steering.bits) != 0;
  const bool moves_sprite = candidate.sprite_scale.has_value();
  const bool is_something_else = mentions(path, {"vel", "spd", "speed", "cam", "scroll", ".rem",
                                                 "old", "prev", "last", "oam", "attr", "screen"});
  return std::tuple(is_named_so || (moves_sprite && is_steered), !is_something_else, is_steered,
                    is_named_so, moves_sprite, mentions(path, {"player", "hero"}),
                    !candidate.variable->is_library, -std::ranges::count(path, '>'),
                    mentions(path, {"pos"}), -length_of_ends(path));
}

// Takes the first of the commonest scales at which the player is no faster than a run.
std::int64_t scale_from_speed(std::span<const double> values) {
  constexpr double fastest_run = 12;  // pixels a frame
  std::vector<double> steps;
  for (std::size_t i = 1; i < values.size(); ++i) {
    if (const double step = std::abs(values[i] - values[i - 1]); step > 0) steps.push_back(step);
  }
  std::ranges::sort(steps);
  const double usual_step = steps.empty() ? 0 : steps[steps.size() / 2];
  for (const int scale : {1, 256, 4096}) {
    if (usual_step < fastest_run * scale) return scale;
  }
  return 65536;
}

class PositionFinder {
 public:
  PositionFinder(std::span<const ListedVariable> variables, std::span<const Moved> moved) {
    for (const Axis axis : {Axis::x, Axis::y}) {
      std::vector<Candidate>& some = of(axis);
      for (const Moved& each : moved) {
        if (is_number(*each.variable)) some.push_back({each.variable, each.by});
      }
      std::ranges::stable_sort(some, std::greater(),
                               [&](const Candidate& each) { return likeness(each, axis); });
      some.resize(std::min(some.size(), most_candidates));
    }
    // A replay with no jump does not move y.
    for (const Candidate& x : of(Axis::x)) {
      const auto y =
          std::ranges::find(variables, sibling_path(x.variable->path), &ListedVariable::path);
      if (y != variables.end() && std::ranges::count(of(Axis::y), &*y, &Candidate::variable) == 0)
        of(Axis::y).push_back({&*y});
    }
  }

  void add_frame(const emulator::Target& console) {
    sprites_.add(console);
    symbols::Reader reader(console);
    for (std::vector<Candidate>& some : candidates_) {
      for (Candidate& each : some) {
        const auto raw = reader.read(each.variable->watch);
        each.values.push_back(raw ? each.variable->watch.format().number(*raw) : NAN);
      }
    }
  }

  Position finish() {
    const Candidate* const x = likeliest(Axis::x);
    const Candidate* y = likeliest(Axis::y);
    const std::string beside = x != nullptr ? sibling_path(x->variable->path) : "";
    for (const Candidate& each : of(Axis::y)) {
      if (each.variable->path == beside) y = &each;
    }
    Position position;
    if (x != nullptr) position.x = coordinate_of(*x, y);
    if (y != nullptr) position.y = coordinate_of(*y, x);
    return position;
  }

 private:
  static constexpr std::size_t most_candidates = 48;

  static bool is_number(const ListedVariable& variable) {
    const symbols::Format::Kind kind = variable.watch.format().kind;
    return kind == symbols::Format::Kind::integer || kind == symbols::Format::Kind::floating;
  }

  static Coordinate coordinate_of(const Candidate& own, const Candidate* other) {
    const symbols::Format& format = own.variable->watch.format();
    if (format.kind != symbols::Format::Kind::integer || format.scale != 1) return {own.variable};
    if (own.sprite_scale) return {own.variable, own.sprite_scale};
    if (other != nullptr && other->sprite_scale) return {own.variable, other->sprite_scale};
    const std::int64_t of_other = other != nullptr ? scale_from_speed(other->values) : 1;
    return {own.variable, std::max(scale_from_speed(own.values), of_other), true};
  }

  std::vector<Candidate>& of(Axis axis) { return candidates_[static_cast<std::size_t>(axis)]; }

  const Candidate* likeliest(Axis axis) {
    for (Candidate& each : of(axis)) each.sprite_scale = sprites_.scale_of(each.values, axis);
    const auto rank = [&](const Candidate& each) { return likeness(each, axis); };
    const auto best = std::ranges::max_element(of(axis), {}, rank);
    return best != of(axis).end() && std::get<0>(rank(*best)) ? &*best : nullptr;
  }

  std::array<std::vector<Candidate>, 2> candidates_;  // by axis
  SpriteTracks sprites_;
};

}  // namespace

bool mentions(std::string_view path, std::initializer_list<std::string_view> words) {
  const std::string text = lowered(path);
  return std::ranges::any_of(words, [&](auto word) { return text.find(word) != text.npos; });
}

Position find_position(const machines::Playable& playable,
                       std::span<const ListedVariable> variables, std::span<const Moved> moved) {
  PositionFinder finder(variables, moved);
  machines::Playhead playhead(playable.game);
  play_through(playable.replay, playhead, [&] { finder.add_frame(console_of(playhead)); });
  return finder.finish();
}

}  // namespace framelock::inspect
