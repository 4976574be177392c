#include "tools/machines/machine.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "tools/base/text.h"
#include "tools/machines/game.h"

namespace framelock::machines {
using formats::Column;
using formats::Value;
namespace {

constexpr std::size_t max_log_lines = 10;
constexpr std::size_t max_log_line_bytes = 200;

std::int32_t to_pose_unit(const Column& column, Value value) {
  constexpr double far = 1 << 30;
  const double pixels = column.exact_number(value).value_or(0);
  return std::isnan(pixels)
             ? 0
             : static_cast<std::int32_t>(std::clamp(pixels * Traits::usual_pose_scale, -far, far));
}

sim::Status status_in(const Column& column, Value value) {
  if (value.word != nullptr) return status_named(*value.word);
  const auto choice = std::ranges::find(column.choices, value.raw, &Column::Choice::first);
  return choice == column.choices.end() ? sim::Status::playing : status_named(choice->second);
}

bool is_true(const Column& column, Value value) {
  return (value.word != nullptr && equal_ignoring_case(*value.word, "true")) ||
         column.number(value).value_or(0) != 0;
}

[[noreturn]] void not_stepwise() { throw std::logic_error("the game is not stepwise"); }

}  // namespace

Fault::Fault(std::string_view what, std::string_view printed)
    : std::runtime_error(printable(what)) {
  for (std::string_view each : split(printed, '\n')) {
    if (each.ends_with('\r')) each.remove_suffix(1);
    if (!each.empty()) log.push_back(printable(each.substr(0, max_log_line_bytes)));
  }
  log.erase(log.begin(), log.end() - static_cast<int>(std::min(log.size(), max_log_lines)));
}

std::string Fault::text() const {
  return frame == 0 ? what() : "frame " + std::to_string(frame) + ": " + what();
}

sim::Status status_named(std::string_view word) {
  return equal_ignoring_case(word, "won")    ? sim::Status::won
         : equal_ignoring_case(word, "dead") ? sim::Status::dead
                                             : sim::Status::playing;
}

void Machine::read_row(std::size_t seat, std::span<Value> row) const {
  for (std::size_t i = formats::first_game_column; i < row.size(); ++i) row[i] = read(seat, i);
}

Pose Machine::pose(std::size_t seat) const {
  const auto length = [&](std::optional<std::size_t> index) {
    return index ? to_pose_unit(columns_[*index], read(seat, *index)) : 0;
  };
  Pose pose{length(columns_.x), length(columns_.y), length(columns_.vx), length(columns_.vy)};
  if (const auto index = columns_.status) {
    pose.status = status_in(columns_[*index], read(seat, *index));
  }
  if (const auto index = columns_.on_ground) {
    pose.can_take_off = pose.on_ground = is_true(columns_[*index], read(seat, *index));
  }
  return pose;
}

void Machine::write(std::size_t, std::size_t, std::int64_t) { not_stepwise(); }
void Machine::save(Bytes&) const { not_stepwise(); }
void Machine::load(std::span<const std::uint8_t>) { not_stepwise(); }

}  // namespace framelock::machines
