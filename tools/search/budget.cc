#include "tools/search/budget.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/parallel.h"

namespace framelock::search {
namespace {

// A machine holds a few copies of its state, and so does the thread that rolls it back.
constexpr std::size_t states_per_thread = 8;
constexpr std::size_t states_shared = 12;
constexpr std::size_t fewest_states_stored = 4;
constexpr std::size_t most_threads = 256;

}  // namespace

StateBudget::StateBudget(const Budget& whole, const machines::GamePointer& game)
    : Budget(whole), state_bytes(state_bytes_of(game)) {
  if (memory_bytes < least_bytes(state_bytes)) {
    throw InputError(
        game->traits().file,
        fmt::format(
            "its state takes {} KB, so a search needs about {} MB more; raise --memory-limit",
            state_bytes >> 10, ((least_bytes(state_bytes) - memory_bytes) >> 20) + 1));
  }
  const std::size_t thread_bytes = states_per_thread * state_bytes;
  const std::size_t threads =
      std::clamp<std::size_t>(memory_bytes / 4 / thread_bytes, 1, most_threads);
  jobs = static_cast<int>(std::min(thread_count(jobs), threads));
  memory_bytes -= threads * thread_bytes + states_shared * state_bytes;
}

std::size_t StateBudget::least_bytes(std::size_t state_bytes) {
  return (states_per_thread + states_shared + fewest_states_stored) * state_bytes;
}

std::size_t state_bytes_of(machines::Playhead& playhead) {
  machines::Bytes state;
  playhead.machine().dump(state);
  return std::max<std::size_t>(state.size(), 1);
}

std::size_t state_bytes_of(const machines::GamePointer& game) {
  machines::Playhead playhead(game);
  return state_bytes_of(playhead);
}

machines::Bookmark compact_bookmark(const machines::Playhead& playhead) {
  machines::Bookmark mark = playhead.bookmark();
  mark.snapshot.shrink_to_fit();
  return mark;
}

void check_can_search(const machines::Traits& traits, std::string_view command) {
  if (traits.is_stepwise()) return;
  throw InputError(traits.file,
                   fmt::format("{} tries a great many inputs from saved states, and a program's "
                               "state cannot be saved; it needs a core or a ROM",
                               command));
}

}  // namespace framelock::search
