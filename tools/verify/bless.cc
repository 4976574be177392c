#include "tools/verify/bless.h"

#include <fmt/core.h>

#include <string>

#include "tools/base/error.h"
#include "tools/base/hash.h"
#include "tools/verify/second_play.h"
#include "tools/verify/suite.h"

namespace framelock::verify {
namespace fs = std::filesystem;
namespace {

// Keeps a run's trace and pictures. Most traces are short and prove to be unchanged, so only a long
// one goes to disk before it is known to be wanted.
class TraceKeeper final : public RowObserver {
 public:
  explicit TraceKeeper(fs::path golden) : path_(std::move(golden)) {}

  void begin(const machines::Playable& playable, machines::Playhead& playhead,
             const formats::TraceReader* golden) override {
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

  void add_picture(std::uint32_t /*frame*/, const Picture& picture) override {
    screens_.add(picture);
  }

  std::unique_ptr<AtomicFile> screens(const fs::path& path) const {
    auto out = std::make_unique<AtomicFile>(path);
    out->write(screens_.png());
    return out;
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
  ScreenGoldenWriter screens_;
};

// Returns nothing for a file that cannot be played, and so will never write a golden.
std::optional<std::size_t> digest_of_rows(const fs::path& replay, machines::Loader& loader) {
  std::size_t digest = 0;
  try {
    write_trace(loader.load(replay), [&](std::string_view piece) {
      const bool is_head = piece.starts_with('#');
      if (!is_head) digest = mix_hash(digest, std::hash<std::string_view>{}(piece));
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

PendingGolden::Change change_for(const Verdict& verdict, PendingGolden::Scope scope) {
  using enum PendingGolden::Change;
  using Scope = PendingGolden::Scope;
  if (verdict.error || !verdict.playthrough.succeeded()) return refused;
  if (!verdict.skip_note.empty()) return none;
  const bool fails = !verdict.comparison || verdict.differs() || verdict.lacks_new_column;
  if (scope == Scope::screens) return fails ? refused : none;
  if (fails || (scope == Scope::every_column && verdict.lacks_column())) return whole;
  return verdict.has_stale_head ? head : none;
}

}  // namespace

PendingGolden::PendingGolden(const fs::path& replay, machines::Loader& loader, Scope scope) {
  TraceKeeper keeper(golden_path(replay));
  verdict_ = verify_replay(replay, loader, &keeper);
  // A picture golden of the wrong size is replaced, as after a change of `screens`.
  if (verdict_.screens_differ()) verdict_.error.reset();
  change_ = change_for(verdict_, scope);
  changes_screens_ = verdict_.screens_differ() || verdict_.lacks_screens();
  if (change_ == Change::refused || (change_ == Change::none && !changes_screens_)) return;
  try {
    if (change_ == Change::whole) check_shared_golden(replay, loader);
    if (change_ != Change::none)
      golden_ = change_ == Change::whole ? keeper.whole() : keeper.with_new_head();
    if (changes_screens_) screens_ = keeper.screens(screen_golden_path(replay));
    for (AtomicFile* file : {golden_.get(), screens_.get()}) {
      if (file != nullptr) file->close();
    }
    check_repeats(keeper.playable());
  } catch (const InputError& error) {
    verdict_.error = error;
    discard();
  }
}

// The built-in physics is deterministic by construction.
void PendingGolden::check_repeats(const machines::Playable& playable) {
  if (!playable.game->traits().runs_user_code) return;
  const fs::path& replay = verdict_.path;
  Verdict second = play_again(playable, verdict_.playthrough,
                              golden_ ? golden_->temporary() : golden_path(replay),
                              screens_ ? screens_->temporary() : screen_golden_path(replay));
  if (second.unrepeatable_cause.empty()) return;
  verdict_ = std::move(second);
  change_ = Change::refused;
  discard();
}

void PendingGolden::commit() {
  try {
    if (screens_) screens_->commit();
    if (golden_) golden_->commit();
  } catch (const InputError& error) {
    verdict_.error = error;
  }
  discard();
}

void PendingGolden::discard() {
  golden_.reset();
  screens_.reset();
}

}  // namespace framelock::verify
