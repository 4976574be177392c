#include "tools/search/grow/compose.h"

#include <algorithm>

#include "tools/search/shrink.h"

namespace framelock::search {
using formats::Step;
namespace {

// These are the frames to spend on shrinking the last run, and then all the runs that led to it.
constexpr std::uint64_t frames_for_last_run = 2500;
constexpr std::uint64_t frames_for_all_runs = 2500;
constexpr std::uint64_t tries_for_a_hang = 8;

// The trace shows how the new lines come about, and what follows from them.
constexpr std::uint32_t frames_traced_before = 20;
constexpr std::uint32_t frames_traced_after = 20;

// Tries the inputs without each button in turn. A ROM's few tries would otherwise be spent before
// `shrink` came to the buttons.
Inputs without_idle_buttons(Inputs inputs, const EventFinder& find_event) {
  for (unsigned button = 1; button <= sim::Pad::all_buttons; button *= 2) {
    Inputs edited;
    bool was_held = false;
    for (formats::Hold hold : inputs) {
      for (sim::Pad& pad : hold.pads) {
        was_held = was_held || (pad.bits & button) != 0;
        pad.bits &= ~button;
      }
      append(edited, hold.pads, hold.frames);
    }
    if (const auto frame = was_held ? find_event(edited) : std::nullopt)
      inputs = first_frames(edited, *frame);
  }
  return inputs;
}

class Composer {
 public:
  Composer(Prober& prober, const Discovery& discovery, const Budget& budget)
      : prober_(prober), discovery_(discovery), budget_(budget), game_(discovery.from->game()) {}

  std::vector<Step> run(const Moment& start) {
    const Waypoint& from = *discovery_.from;
    const Inputs last_run = shrunk(from.mark(), discovery_.inputs, frames_for_last_run);
    // Many lines need nothing of what came before.
    for (const Moment* moment : {&start, from.moment}) {
      if (moment->mark.frame < from.mark().frame && event_in(moment->mark, last_run))
        return steps_of(*moment, shrunk(moment->mark, last_run, frames_for_last_run / 4));
    }
    if (from.inputs.empty()) return steps_of(*from.moment, last_run);
    return steps_of(*from.moment,
                    shrunk(from.moment->mark, joined(from.inputs, last_run), frames_for_all_runs));
  }

 private:
  // These count the frames up to the first of the discovery's lines, and up to the last.
  struct Event {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
  };

  std::optional<Event> event_in(const machines::Bookmark& from, const Inputs& inputs) const {
    if (const auto& wanted = discovery_.failure) {
      const auto failure = prober_.play(game_, from, inputs);
      if (!failure || failure->what != wanted->what) return std::nullopt;
      return Event{failure->frames, failure->frames};
    }
    LineSet missing = discovery_.lines;
    Event event;
    prober_.play(
        game_, from, inputs,
        [&](const machines::Playhead&, std::uint32_t frames, const observe::LinesRun& code) {
          for (const auto& [line, frame] : code.lines) {
            if (missing.erase(line) > 0) event = {event.first == 0 ? frames : event.first, frames};
          }
          return !missing.empty();
        });
    event.last += frames_run_ahead(*game_);
    return missing.empty() ? std::optional(event) : std::nullopt;
  }

  Inputs shrunk(const machines::Bookmark& from, const Inputs& inputs, std::uint64_t frames) const {
    if (discovery_.failure && discovery_.failure->kind == GameFailure::Kind::hang)
      frames = std::min(frames, tries_for_a_hang * count_frames(inputs));
    const EventFinder find = [&](const Inputs& edited) {
      const auto event = budget_.has_time() ? event_in(from, edited) : std::nullopt;
      return event ? std::optional(event->last) : std::nullopt;
    };
    return shrink(without_idle_buttons(inputs, find), find, frames);
  }

  std::vector<Step> steps_of(const Moment& moment, const Inputs& inputs) const {
    std::vector<Step> steps = moment.steps();
    const auto add = [&](const Inputs& holds) {
      steps.insert(steps.end(), holds.begin(), holds.end());
    };
    // An `always` may count from the start of the trace, so a failure keeps the replay's.
    if (discovery_.failure) {
      add(inputs);
      return steps;
    }
    steps = without_steps<formats::TraceFromHere>(std::move(steps));
    const std::uint32_t first = event_in(moment.mark, inputs).value_or(Event{}).first;
    const std::uint32_t untraced = first - std::min(first, frames_traced_before);
    add(first_frames(inputs, untraced));
    if (std::ranges::any_of(steps, plays_frames)) steps.emplace_back(formats::TraceFromHere{});
    add(after_frames(with_aftermath(moment.mark, inputs), untraced));
    return steps;
  }

  Inputs with_aftermath(const machines::Bookmark& from, const Inputs& inputs) const {
    Inputs longer = joined(inputs, Inputs{{frames_traced_after}});
    return prober_.play(game_, from, longer) ? inputs : longer;
  }

  Prober& prober_;
  const Discovery& discovery_;
  const Budget& budget_;
  const machines::GamePointer& game_;
};

}  // namespace

std::vector<Step> compose(Prober& prober, const Discovery& discovery, const Moment& start,
                          const Budget& budget) {
  return Composer(prober, discovery, budget).run(start);
}

}  // namespace framelock::search
