#include "tools/verify/bless.h"

#include <fmt/core.h>

#include <string>

#include "tools/base/error.h"
#include "tools/verify/second_play.h"
#include "tools/verify/suite.h"

namespace framelock::verify {
namespace fs = std::filesystem;
namespace {

// Keeps a run's trace. Most are short and prove to be unchanged, so only a long one goes to disk
// before it is known to be wanted.
class TraceKeeper final : public RowObserver {
 public:
  explicit TraceKeeper(fs::path golden) : path_(std::move(golden)) {}

  void begin(const machines::Playable& playable, machines::Playhead& playhead,
             const formats::TraceReader* golden) override {
    check_has_state(playhead.columns(), playhead.traits());
    playable_ = playable;
    head_ = playable.provenance().lines();
    names_line_ = golden != nullptr ? golden->names_line() : 0;
    trace_.emplace(playable, playhead, [this](std::string_view text) {
      constexpr std::size_t most_kept = 4 << 20;
      kept_ += text;
      if (kept_.size() > most_kept) spill();
    });
  }

  void add(const Pairing& pairing) override {
    if (!pairing.now.empty()) trace_->add(pairing.seat, pairing.now);
  }

  const machines::Playable& playable() const { return playable_; }

  std::unique_ptr<AtomicFile> whole() {
    trace_->finish();
    spill();
    return std::move(file_);
  }

  // Copies the golden's column names and rows, byte for byte, under today's # lines.
  std::unique_ptr<AtomicFile> with_new_head() const {
    auto out = std::make_unique<AtomicFile>(path_);
    out->write(head_);
    std::ifstream golden = open_file(path_);
    std::string line;
    for (std::size_t number = 1; std::getline(golden, line); ++number) {
      if (number >= names_line_) out->write(golden.eof() ? line : line + '\n');
    }
    if (golden.bad()) throw InputError(path_, "cannot be read");
    return out;
  }

 private:
  void spill() {
    if (!file_) file_ = std::make_unique<AtomicFile>(path_);
    file_->write(kept_);
    kept_.clear();
  }

  fs::path path_;
  machines::Playable playable_;
  std::string head_;
  std::size_t names_line_ = 0;
  std::optional<TraceText> trace_;
  std::string kept_;
  std::unique_ptr<AtomicFile> file_;
};

// Returns nothing for a file that cannot be played, and so will never write a golden.
std::optional<std::size_t> digest_of_rows(const fs::path& replay, machines::Loader& loader) {
  std::size_t digest = 0;
  try {
    write_trace(loader.load(replay), [&](std::string_view piece) {
      const bool is_head = piece.starts_with('#');
      if (!is_head) digest = digest * 0x9E3779B97F4A7C15U + std::hash<std::string_view>{}(piece);
    });
  } catch (const InputError&) {
    return std::nullopt;
  }
  return digest;
}

// Throws if NAME.replay and NAME.match both exist and play differently, as they share a golden.
void check_shared_golden(const fs::path& replay, machines::Loader& loader) {
  // Listing the folder for each replay would take a large suite longer than playing it.
  for (const char* ending : {".replay", ".Replay", ".REPLAY", ".match", ".Match", ".MATCH"}) {
    const fs::path twin = fs::path(replay).replace_extension(ending);
    std::error_code ignored;
    if (!fs::is_regular_file(twin, ignored) || fs::equivalent(twin, replay, ignored)) continue;
    const auto rows = digest_of_rows(twin, loader);
    if (!rows || rows == digest_of_rows(replay, loader)) continue;
    throw InputError(
        replay, fmt::format("it plays differently from {}, and both have the golden {}; rename one",
                            twin.string(), golden_path(replay).filename().string()));
  }
}

PendingGolden::Change change_for(const Verdict& verdict, bool wants_every_column) {
  using enum PendingGolden::Change;
  if (verdict.error || !verdict.playthrough.succeeded()) return refused;
  if (!verdict.skip_note.empty()) return none;
  if (!verdict.comparison || verdict.differs()) return whole;
  if (verdict.lacks_new_column || (wants_every_column && verdict.has_gap())) return whole;
  return verdict.has_stale_head ? head : none;
}

}  // namespace

PendingGolden::PendingGolden(const fs::path& replay, machines::Loader& loader,
                             bool wants_every_column) {
  TraceKeeper keeper(golden_path(replay));
  verdict_ = verify_replay(replay, loader, &keeper);
  change_ = change_for(verdict_, wants_every_column);
  if (change_ == Change::refused || change_ == Change::none) return;
  try {
    if (change_ == Change::whole) check_shared_golden(replay, loader);
    golden_ = change_ == Change::whole ? keeper.whole() : keeper.with_new_head();
    golden_->close();
    check_repeats(keeper.playable());
  } catch (const InputError& error) {
    verdict_.error = error;
    golden_.reset();
  }
}

// The built-in physics is deterministic by construction.
void PendingGolden::check_repeats(const machines::Playable& playable) {
  if (!playable.game->traits().runs_user_code) return;
  Verdict second = play_again(playable, verdict_.playthrough, golden_->temporary());
  if (second.unrepeatable_cause.empty()) return;
  verdict_ = std::move(second);
  change_ = Change::refused;
  golden_.reset();
}

void PendingGolden::commit() {
  try {
    if (golden_) golden_->commit();
  } catch (const InputError& error) {
    verdict_.error = error;
  }
  golden_.reset();
}

}  // namespace framelock::verify
