#include "tools/review/git.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tools/formats/error.h"
#include "tools/formats/file.h"
#include "tools/formats/text.h"

namespace framelock::review {
namespace fs = std::filesystem;
using formats::InputError;
namespace {

constexpr auto no_deadline = process::Clock::time_point::max();
constexpr std::size_t pipe_bytes = 1 << 16;

process::Launch git_in(const fs::path& folder, std::vector<std::string> words) {
  // A hook is given these for the top of its own repository, and they would mislead git elsewhere.
  constexpr std::array<std::string_view, 3> of_hooks{
      "GIT_DIR=", "GIT_WORK_TREE=", "GIT_INDEX_FILE="};
  // Left to itself, git maps whole packs and caches 96 MB of them.
  words.insert(words.begin(),
               {"git", "--literal-pathspecs", "-c", "core.packedGitWindowSize=2m", "-c",
                "core.packedGitLimit=8m", "-c", "core.deltaBaseCacheLimit=8m"});
  return {std::move(words), folder, process::environment_without(of_hooks)};
}

std::string complaint_of(process::Child& git) {
  git.wait(no_deadline);
  const std::string_view first_line = formats::split(git.log(), '\n').front();
  return first_line.empty() ? git.failure() : fmt::format("says: {}", first_line);
}

struct Answer {
  std::string text;       // without its last newline
  std::string complaint;  // empty if all went well
};

Answer ask(const fs::path& folder, std::vector<std::string> words) {
  process::Child git(git_in(folder, std::move(words)));
  Answer answer;
  std::vector<char> block(pipe_bytes);
  while (const std::size_t count = git.read(block, no_deadline).value_or(0)) {
    answer.text.append(block.data(), count);
  }
  if (answer.text.ends_with('\n')) answer.text.pop_back();
  git.wait(no_deadline);
  if (!git.failure().empty()) answer.complaint = complaint_of(git);
  return answer;
}

[[noreturn]] void fail_to_find(const fs::path& top, const std::string& name) {
  const bool is_shallow = ask(top, {"rev-parse", "--is-shallow-repository"}).text == "true";
  throw InputError(fmt::format(
      "--base {}: {}", formats::quote(name),
      is_shallow ? "this is a shallow clone, and it lacks that revision; run 'git fetch "
                   "--unshallow', or give actions/checkout 'fetch-depth: 0'"
                 : "the repository has no such revision; name a commit, a tag or a branch such as "
                   "origin/main, and fetch it first if need be"));
}

process::Launch cat_file(const Revision& revision, std::span<const Blob> blobs,
                         const fs::path& list) {
  std::string ids;
  for (const Blob& blob : blobs) ids += blob.id + '\n';
  formats::write_file(list, ids);
  process::Launch launch = git_in(revision.top(), {"cat-file", "--batch=%(objectsize)"});
  launch.input = list;
  return launch;
}

}  // namespace

Revision::Revision(const fs::path& folder, const std::string& name) {
  const Answer top = ask(folder, {"rev-parse", "--show-toplevel"});
  if (!top.complaint.empty()) {
    throw InputError(folder,
                     "review reads old goldens from git, and finds no git repository here; "
                     "git " +
                         top.complaint);
  }
  top_ = fs::canonical(top.text);
  const Answer commit =
      ask(top_, {"rev-parse", "--verify", "--quiet", "--end-of-options", name + "^{commit}"});
  if (!commit.complaint.empty() || commit.text.starts_with('^')) fail_to_find(top_, name);
  id_ = commit.text;
}

std::vector<std::string> Revision::records(std::vector<std::string> words,
                                           std::span<const std::string> paths) const {
  words.insert(words.end(), {"-z", id_, "--"});
  words.insert(words.end(), paths.begin(), paths.end());
  const Answer answer = ask(top_, std::move(words));
  if (!answer.complaint.empty()) throw InputError(top_, "git " + answer.complaint);
  std::vector<std::string> all;
  for (std::size_t at = 0; at < answer.text.size(); at += all.back().size() + 1) {
    all.emplace_back(&answer.text[at]);
  }
  return all;
}

std::map<fs::path, Blob> Revision::files(std::span<const std::string> paths) const {
  std::map<fs::path, Blob> found;
  for (const std::string& record : records({"ls-tree", "-r", "--long"}, paths)) {
    const std::size_t tab = record.find('\t');
    std::string_view facts = std::string_view(record).substr(0, tab);
    formats::take_word(facts);  // its mode
    if (formats::take_word(facts) != "blob") continue;
    Blob& blob = found[record.substr(tab + 1)];
    blob.id = formats::take_word(facts);
    blob.size = formats::parse_integer(facts).value_or(0);
  }
  return found;
}

std::set<fs::path> Revision::touched(std::span<const std::string> paths) const {
  const auto names = records({"diff-index", "--name-only"}, paths);
  return {names.begin(), names.end()};
}

BlobStream::BlobStream(const Revision& revision, std::span<const Blob> blobs)
    : git_(cat_file(revision, blobs, scratch_.path() / "blobs")), buffer_(pipe_bytes) {}

void BlobStream::open_next() {
  setg(nullptr, nullptr, nullptr);
  while (left_ > 0) left_ -= take(left_).size();
  std::string line = take_line();
  if (line.empty()) line = take_line();  // that was the newline after a blob
  const auto size = formats::parse_integer(line);
  if (!size) throw InputError(fmt::format("git cannot give its old golden: {}", line));
  left_ = *size;
}

BlobStream::int_type BlobStream::underflow() {
  if (left_ == 0) return traits_type::eof();
  const std::size_t count = take(left_).size();
  left_ -= count;
  setg(unread_.data() - count, unread_.data() - count, unread_.data());
  return traits_type::to_int_type(*gptr());
}

std::string_view BlobStream::take(std::uintmax_t most) {
  if (unread_.empty()) unread_ = {buffer_.data(), git_.read(buffer_, no_deadline).value_or(0)};
  if (unread_.empty())
    throw InputError("git stopped before the old golden's end, and " + complaint_of(git_));
  const std::string_view taken(unread_.data(), std::min<std::uintmax_t>(most, unread_.size()));
  unread_ = unread_.subspan(taken.size());
  return taken;
}

std::string BlobStream::take_line() {
  std::string line;
  for (char c = take(1)[0]; c != '\n'; c = take(1)[0]) line += c;
  return line;
}

}  // namespace framelock::review
