#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "tools/formats/condition.h"
#include "tools/formats/replay.h"
#include "tools/machines/game.h"
#include "tools/machines/interfaces.h"
#include "tools/machines/status_column.h"

namespace framelock::machines {

// A machine, with the frame that it has reached and the inputs that led there. Every tool plays
// through one. Whatever plays a frame may throw a Fault, and a line that makes no sense for the
// game throws InputError.
class Playhead {
 public:
  // The first playhead of a game plays its set-up, and leaves a snapshot for the others.
  enum class Start : std::uint8_t { snapshot, power_on };

  // It starts just before frame 1, with the set-up played. See Game::switch_on for `inputs`.
  explicit Playhead(GamePointer game, const formats::StepSource& inputs = {},
                    Start wanted = Start::snapshot);

  Start start() const { return start_; }

  const Game& game() const { return *game_; }
  const Traits& traits() const { return game_->traits(); }
  Machine& machine() { return *machine_; }
  const SearchHints* hints() const { return hints_; }
  const formats::Columns& columns() const {
    return status_ ? status_->columns() : machine_->columns();
  }
  std::size_t seats() const { return static_cast<std::size_t>(traits().player_count); }
  std::uint32_t frame() const { return frame_; }
  const sim::Pads& pads() const { return pads_; }

  // Every tool's frames go through this loop. It asks `goes_on()` after each frame, and returns
  // false if that said no.
  template <class GoesOn>
  bool play(const formats::Hold& hold, GoesOn&& goes_on) {
    if (!last_write_.file.empty()) check_writes();
    if (batching_ != nullptr) batching_->prefetch({&hold, 1});
    pads_ = hold.pads;
    try {
      for (std::uint32_t left = hold.frames; left > 0; --left) {
        ++frame_;
        machine_->step(pads_);
        if (!goes_on()) return false;
      }
    } catch (Fault& fault) {
      fault.frame = frame_;
      fault.line = hold.line;
      throw;
    }
    return true;
  }

  template <class GoesOn>
  bool play(std::span<const formats::Hold> holds, GoesOn&& goes_on) {
    if (batching_ != nullptr) batching_->prefetch(holds);
    for (const formats::Hold& hold : holds) {
      if (!play(hold, goes_on)) return false;
    }
    return true;
  }

  void play(const formats::Hold& hold) {
    play(hold, [] { return true; });
  }

  // Call this after the last frame. It returns warnings for the game's author.
  std::vector<std::string> finish();

  // Does what a line of `file` says, unless it only checks something.
  using FrameSink = std::function<void(const formats::Hold&)>;
  void perform(const formats::Step& step, const std::filesystem::path& file,
               const FrameSink& on_frame = {});

  // Throws now what those lines of `file` would throw later.
  void check_lines(const formats::StepSource& steps, const std::filesystem::path& file) const;

  // Returns where a `set` writes, and the raw value.
  std::pair<formats::Subject, std::int64_t> parse_write(const formats::Set& set) const;

  formats::Value read(formats::Subject subject) const {
    switch (subject.column) {
      case formats::frame_column: return {frame_};
      case formats::player_column: return {static_cast<std::int64_t>(subject.seat) + 1};
      case formats::buttons_column: return {pads_[subject.seat].bits};
      default: break;
    }
    if (subject.column >= status_column_) [[unlikely]]
      return read_from_status(subject);
    return machine_->read(subject.seat, subject.column);
  }

  std::string text(formats::Subject subject) const {
    return columns()[subject.column].text(read(subject));
  }

  // Returns what in the game's code gave rise to that value, or "" if that is not known.
  std::string source_of(formats::Subject subject) const;

  // Returns a seat's traced columns, which are valid until the next call.
  std::span<const formats::Value> row(std::size_t seat) {
    row_[formats::frame_column] = read({seat, formats::frame_column});
    row_[formats::player_column] = read({seat, formats::player_column});
    row_[formats::buttons_column] = read({seat, formats::buttons_column});
    machine_->read_row(seat, std::span(row_).first(std::min(row_.size(), status_column_)));
    if (status_) row_.back() = read_from_status({seat, status_column_});
    return row_;
  }

  Pose pose(std::size_t seat = 0) const {
    Pose pose = machine_->pose(seat);
    if (status_) pose.status = status_->of(seat, *this);
    return pose;
  }

  formats::BoundCondition bind(const formats::Condition& condition) const {
    return formats::bind(condition, columns(), traits().player_count);
  }

  // Returns the first clause that does not hold, or null.
  const formats::BoundClause* unmet(const formats::BoundCondition& condition) const {
    for (const formats::BoundClause& clause : condition) {
      if (!clause.holds(read(clause.subject()))) return &clause;
    }
    return nullptr;
  }

  bool holds(const formats::BoundCondition& condition) const { return unmet(condition) == nullptr; }

  // These are only for a game that has snapshots.
  Bookmark bookmark() const;
  void go_to(const Bookmark& mark) { go_to(mark.frame, mark.pads, mark.snapshot); }
  void go_to(std::uint32_t frame, const sim::Pads& pads, std::span<const std::uint8_t> snapshot) {
    resume_at(frame, pads);
    machine_->load(snapshot);
  }

  // Does what Batching::play_branches does, on any machine.
  void play_branches(std::span<const Branch> branches, const BranchPlayer& play);
  // This is for a BranchPlayer, since `play_branches` has put the machine there itself.
  void resume_at(std::uint32_t frame, const sim::Pads& pads) {
    frame_ = frame;
    pads_ = pads;
  }

  // Goes on in a new machine, which is given nothing but a snapshot of this one.
  void replace_machine();

 private:
  struct Origin {
    std::filesystem::path file;
    std::size_t line = 0;
  };

  void set_machine(std::unique_ptr<Machine> machine);
  formats::Value read_from_status(formats::Subject subject) const;
  void begin_trace();
  void look_ahead(const formats::StepSource& steps);
  bool ends_stretch(const formats::Step& step) const;
  void announce_stretch();
  std::vector<formats::Hold> rest_of_stretch() const;
  void skip_setup(const Setup& setup);
  void play_setup(const Setup& setup);
  void wait(const formats::Wait& wait, const FrameSink& on_frame);
  void check_writes();

  GamePointer game_;
  std::unique_ptr<Machine> machine_;
  std::unique_ptr<StatusColumn> status_;  // null unless the game file has [status]
  std::size_t status_column_ = SIZE_MAX;
  // These are asked for once, since they are used on every frame.
  Batching* batching_ = nullptr;
  const SearchHints* hints_ = nullptr;
  Start start_ = Start::power_on;
  std::uint32_t frame_ = 0;
  sim::Pads pads_{};
  std::vector<formats::Value> row_;
  std::deque<std::vector<formats::Hold>> stretches_;  // between the waits that are still to come
  std::vector<formats::Hold> stretch_;                // the one that was announced last
  std::int64_t stretch_start_ = 0;  // its frame, which is negative if it began before the trace
  Origin last_write_;               // until the writes have been checked
};

}  // namespace framelock::machines
