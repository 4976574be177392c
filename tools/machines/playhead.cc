#include "tools/machines/playhead.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tools/base/error.h"
#include "tools/base/file.h"

namespace framelock::machines {
namespace {

void check_is_stepwise(const Traits& traits, std::string_view keyword) {
  if (traits.is_stepwise()) return;
  throw InputError(fmt::format(
      "'{}' is not for a program, which is handed all of its inputs at the start", keyword));
}

}  // namespace

Playhead::Playhead(GamePointer game, const formats::StepSource& inputs, Start wanted)
    : game_(std::move(game)) {
  const Setup* const setup = game_->setup_.get();
  const auto chain = setup != nullptr ? setup->chain() : std::vector<const Setup*>();
  set_machine(game_->switch_on([&](const formats::StepSink& sink) {
    for (const Setup* each : chain) formats::source_of(each->steps)(sink);
    if (inputs) inputs(sink);
  }));
  if (setup != nullptr && wanted == Start::snapshot && traits().is_stepwise()) {
    skip_setup(*setup);
  } else {
    for (const Setup* each : chain) play_setup(*each);
  }
  if (inputs) look_ahead(inputs);
}

void Playhead::set_machine(std::unique_ptr<Machine> machine) {
  machine_ = std::move(machine);
  if (traits().rules.makes_status() && !status_) {
    status_ = std::make_unique<StatusColumn>(machine_->columns(), traits());
    status_column_ = machine_->columns().traced().size();
  }
  row_.resize(columns().traced().size());
  batching_ = machine_->as<Batching>();
  hints_ = machine_->as<SearchHints>();
}

formats::Value Playhead::read_from_status(formats::Subject subject) const {
  // The columns that only conditions use come after it.
  if (subject.column > status_column_) return machine_->read(subject.seat, subject.column - 1);
  return {static_cast<std::int64_t>(status_->of(subject.seat, *this))};
}

std::string Playhead::source_of(formats::Subject subject) const {
  const auto* debugger = machine_->as<Debugger>();
  return debugger != nullptr ? debugger->source_of(subject.seat, columns()[subject.column].name)
                             : "";
}

void Playhead::look_ahead(const formats::StepSource& steps) {
  if (machine_->as<Lookahead>() == nullptr) return;
  stretches_ = {{}};
  steps([&](const formats::Step& step) {
    if (const auto* hold = std::get_if<formats::Hold>(&step)) stretches_.back().push_back(*hold);
    if (ends_stretch(step)) stretches_.emplace_back();
  });
  announce_stretch();
}

// Nobody knows how long a wait takes, and no frame can be played ahead of a write.
bool Playhead::ends_stretch(const formats::Step& step) const {
  return std::holds_alternative<formats::Wait>(step) ||
         (batching_ != nullptr && std::holds_alternative<formats::Set>(step));
}

void Playhead::announce_stretch() {
  if (stretches_.empty()) return;
  stretch_ = std::move(stretches_.front());
  stretch_start_ = frame_;
  stretches_.pop_front();
  machine_->as<Lookahead>()->announce(stretch_);
}

std::vector<formats::Hold> Playhead::rest_of_stretch() const {
  std::vector<formats::Hold> rest;
  std::int64_t end = stretch_start_;
  for (const formats::Hold& hold : stretch_) {
    end += hold.frames;
    formats::append(rest, hold.pads, std::clamp<std::int64_t>(end - frame_, 0, hold.frames));
  }
  return rest;
}

void Playhead::replace_machine() {
  std::unique_ptr<Machine> next = game_->switch_on({});
  next->load(bookmark().snapshot);
  if (auto* lookahead = next->as<Lookahead>()) lookahead->announce(rest_of_stretch());
  set_machine(std::move(next));
}

void Playhead::play_branches(std::span<const Branch> branches, const BranchPlayer& play) {
  if (batching_ != nullptr) return batching_->play_branches(branches, play);
  for (std::size_t i = 0; i < branches.size(); ++i) {
    machine_->load(branches[i].snapshot);
    while (play(i, UINT32_MAX)) continue;
  }
}

void Playhead::begin_trace() {
  stretch_start_ -= std::exchange(frame_, 0);
  machine_->begin_trace();
}

void Playhead::skip_setup(const Setup& setup) {
  SetupEnds::End& end = game_->setup_ends_->of(setup);
  std::unique_lock lock(end.mutex);
  if (end.mark) {
    lock.unlock();
    start_ = Start::snapshot;
    return go_to(*end.mark);
  }
  if (setup.before) skip_setup(*setup.before);
  play_setup(setup);
  if (traits().is_saved_whole()) end.mark = bookmark();
}

void Playhead::play_setup(const Setup& setup) {
  check_lines(formats::source_of(setup.steps), setup.path);
  look_ahead(formats::source_of(setup.steps));
  try {
    for (const formats::Step& step : setup.steps) perform(step, setup.path);
  } catch (const Fault& cause) {
    Fault fault(fmt::format("on frame {} of the set-up ({}:{}), {}", cause.frame,
                            setup.path.string(), cause.line, cause.what()));
    fault.log = cause.log;
    fault.is_slow = cause.is_slow;
    fault.stack = cause.stack;
    throw std::move(fault);
  }
  begin_trace();
}

void Playhead::check_lines(const formats::StepSource& steps,
                           const std::filesystem::path& file) const {
  bool has_played = false;
  steps([&](const formats::Step& step) {
    if (const auto* expect = std::get_if<formats::Expect>(&step)) {
      at_line(file, expect->line, [&] { bind(expect->condition); });
    } else if (const auto* wait = std::get_if<formats::Wait>(&step)) {
      at_line(file, wait->line, [&] {
        check_is_stepwise(traits(), "wait");
        bind(wait->condition);
      });
      has_played = true;
    } else if (const auto* set = std::get_if<formats::Set>(&step)) {
      at_line(file, set->line, [&] {
        check_is_stepwise(traits(), "set");
        if (has_played && machine_->as<StartCheck>() != nullptr) {
          throw InputError("with built-in physics, 'set' must stand before the first input");
        }
        parse_write(*set);
      });
    } else if (const auto* screen = std::get_if<formats::ScreenLine>(&step)) {
      if (machine_->as<Display>() == nullptr)
        throw InputError(file, screen->line,
                         "'screen' is only for a ROM, as no other game has one");
    }
    has_played = has_played || std::holds_alternative<formats::Hold>(step);
  });
}

void Playhead::perform(const formats::Step& step, const std::filesystem::path& file,
                       const FrameSink& on_frame) {
  if (const auto* hold = std::get_if<formats::Hold>(&step)) {
    play(*hold, [&] {
      if (on_frame) on_frame(*hold);
      return true;
    });
  } else if (const auto* until = std::get_if<formats::Wait>(&step)) {
    at_line(file, until->line, [&] { wait(*until, on_frame); });
  } else if (const auto* set = std::get_if<formats::Set>(&step)) {
    at_line(file, set->line, [&] {
      const auto [subject, raw] = parse_write(*set);
      if (subject.column == formats::buttons_column)
        pads_[subject.seat].bits = static_cast<std::uint16_t>(raw);
      machine_->write(subject.seat, subject.column, raw);
    });
    last_write_ = {file, set->line};
  } else if (std::holds_alternative<formats::TraceFromHere>(step)) {
    begin_trace();
  }
  if (ends_stretch(step)) announce_stretch();
}

std::vector<std::string> Playhead::finish() {
  try {
    return machine_->finish();
  } catch (Fault& fault) {
    fault.frame = frame_;
    throw;
  }
}

void Playhead::wait(const formats::Wait& wait, const FrameSink& on_frame) {
  const formats::BoundCondition condition = bind(wait.condition);
  const formats::Hold idle{holds(condition) ? 0 : formats::max_wait_frames, {}, wait.line};
  if (idle.frames == 0) return;
  play(idle, [&] {
    if (on_frame) on_frame(idle);
    return !holds(condition);
  });
  formats::check_length("replay", frame_);
  if (const formats::BoundClause* clause = unmet(condition)) {
    Fault fault(fmt::format("waited {} frames for {}, but {} is {}", idle.frames,
                            wait.condition.text(), clause->clause().subject,
                            text(clause->subject())));
    fault.frame = frame_;
    fault.line = wait.line;
    throw std::move(fault);
  }
}

std::pair<formats::Subject, std::int64_t> Playhead::parse_write(const formats::Set& set) const {
  const auto subject =
      formats::Subject::find(set.assignment.subject, columns(), traits().player_count);
  const formats::Column& column = columns()[subject.column];
  if (subject.column < formats::buttons_column ||
      subject.column >= machine_->columns().traced().size()) {
    throw InputError(fmt::format("{} is no part of the state, so it cannot be set", column.name));
  }
  const std::int64_t raw = column.nearest_raw(set.assignment.value);
  if (raw < column.min || raw > column.max) {
    throw InputError(fmt::format("{} must be from {} to {}, not {}", column.name,
                                 column.text({column.min}), column.text({column.max}),
                                 set.assignment.value));
  }
  return {subject, raw};
}

void Playhead::check_writes() {
  const Origin origin = std::exchange(last_write_, {});
  if (const auto* check = machine_->as<StartCheck>()) {
    at_line(origin.file, origin.line, [&] { check->check_start(); });
  }
}

Bookmark Playhead::bookmark() const {
  Bookmark mark{frame_, pads_};
  machine_->save(mark.snapshot);
  return mark;
}

}  // namespace framelock::machines
