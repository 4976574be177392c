#include "tools/verify/written.h"

#include <map>

#include "tools/machines/rom/watched.h"
#include "tools/observe/writes.h"

namespace framelock::verify {

std::vector<Written> WriteFinder::find(const Divergence& divergence) const {
  std::vector<std::string> names;
  names.reserve(divergence.mismatches.size());
  for (const Divergence::Mismatch& mismatch : divergence.mismatches)
    names.push_back(mismatch.column);
  const auto seat = static_cast<std::size_t>(divergence.player - 1);
  return seat < playhead_.seats() ? find(seat, names) : std::vector<Written>();
}

std::vector<Written> WriteFinder::find(const std::string& subject) const {
  const auto [seat, column] =
      formats::Subject::find(subject, playhead_.columns(), playhead_.traits().player_count);
  return find(seat, {&playhead_.columns()[column].name, 1});
}

std::vector<Written> WriteFinder::find(std::size_t seat, std::span<const std::string> names) const {
  const formats::Columns& columns = playhead_.columns();
  struct Source {
    std::size_t written = 0;
    const symbols::Part* part = nullptr;
    bool is_in_digest = false;
  };
  const machines::DebugInfo& info = *game_->as<machines::DebugInfo>();
  std::vector<Written> all;
  std::vector<Source> sources;
  std::vector<const symbols::Watch*> watches;
  for (const std::string& name : names) {
    const std::span<const symbols::Part> parts = info.parts_of(name);
    if (parts.empty()) continue;
    for (const symbols::Part& part : parts) {
      sources.push_back({all.size(), &part, parts.size() > 1});
      watches.push_back(&part.watch);
    }
    all.push_back({name});
  }
  const std::unique_ptr<observe::Rerun> rerun = all.empty() ? nullptr : recent_.rerun();
  if (!rerun) return {};
  const observe::TickWrites tick =
      observe::find_writes(*rerun, seat, rerun->length(), watches, info.symbols());

  // Most of a digest may be written again as it was, which tells nothing.
  std::vector<const observe::Write*> last(all.size());
  for (const observe::Write& write : tick.writes) {
    const Source& source = sources[write.watch];
    const observe::Write*& latest = last[source.written];
    if (!source.is_in_digest || write.from != write.to || latest == nullptr ||
        latest->from == latest->to)
      latest = &write;
  }
  for (std::size_t watch = 0; watch < watches.size(); ++watch)
    all[sources[watch].written].has_moved |=
        tick.before[watch].address != tick.after[watch].address;

  std::map<std::vector<std::uint32_t>, observe::Blame> blames;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (last[i] == nullptr) continue;
    const observe::Write& write = *last[i];
    const Source& source = sources[write.watch];
    const formats::Column column = source.is_in_digest
                                       ? machines::shown_column(source.part->watch.format())
                                       : columns[columns.index_of(all[i].column)];
    if (!blames.contains(write.stack)) blames[write.stack] = observe::Blame::of(game_, write.stack);
    all[i] = {all[i].column,
              blames[write.stack],
              source.is_in_digest ? source.part->suffix : "",
              column.text(column.value_of(write.from)),
              column.text(column.value_of(write.to)),
              write.means == observe::Write::Means::dma};
  }
  return all;
}

}  // namespace framelock::verify
