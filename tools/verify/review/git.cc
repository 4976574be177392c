#include "tools/verify/review/git.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/process/child.h"
#include "tools/base/process/scratch_folder.h"
#include "tools/base/text.h"

namespace framelock::review {
namespace fs = std::filesystem;
namespace {

constexpr auto no_deadline = process::Clock::time_point::max();
constexpr std::string_view attributes_file = ".gitattributes";

process::Launch git_in(const fs::path& folder, std::vector<std::string> words) {
  // A hook is given these for the top of its own repository, and they would mislead git elsewhere.
  constexpr std::array<std::string_view, 3> of_hooks{
      "GIT_DIR=", "GIT_WORK_TREE=", "GIT_INDEX_FILE="};
  // Left to itself, git maps whole packs and caches 96 MB of them.
  words.insert(words.begin(), {"git", "-c", "core.packedGitWindowSize=2m", "-c",
                               "core.packedGitLimit=8m", "-c", "core.deltaBaseCacheLimit=8m"});
  return {std::move(words), folder, process::environment_without(of_hooks)};
}

// These settings keep git from tying that index to the repository, or telling anyone of it.
process::Launch git_with_index(const fs::path& index, const fs::path& folder,
                               std::vector<std::string> words) {
  words.insert(words.begin(), {"-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false",
                               "-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null"});
  process::Launch launch = git_in(folder, std::move(words));
  launch.environment.push_back("GIT_INDEX_FILE=" + index.string());
  return launch;
}

// A filter or a fetch may print its progress first.
std::string complaint_of(const process::Child& git) {
  const auto lines = split(git.log(), '\n');
  const auto error = std::ranges::find_if(lines, [](std::string_view line) {
    return line.starts_with("fatal:") || line.starts_with("error:");
  });
  const std::string_view line = error != lines.end() ? *error : lines.front();
  return line.empty() ? git.failure() : fmt::format("says: {}", line);
}

struct Answer {
  std::string text;       // without its last newline
  std::string complaint;  // empty if all went well
};

Answer ask(const process::Launch& launch) {
  process::Child git(launch);
  Answer answer;
  std::vector<char> block(1 << 16);
  while (const std::size_t count = git.read(block, no_deadline).value_or(0)) {
    answer.text.append(block.data(), count);
  }
  if (answer.text.ends_with('\n')) answer.text.pop_back();
  git.wait(no_deadline);
  if (!git.failure().empty()) answer.complaint = complaint_of(git);
  return answer;
}

std::string output_of(const process::Launch& launch) {
  Answer answer = ask(launch);
  if (answer.complaint.empty()) return std::move(answer.text);
  throw InputError(launch.folder, "the old files cannot be read; git " + answer.complaint);
}

// `words` must ask for records that end in a zero byte.
template <class Take>
void for_each_record(const fs::path& top, std::vector<std::string> words, Take take) {
  const std::string text = output_of(git_in(top, std::move(words)));
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view record(&text[at]);
    at += record.size() + 1;
    take(record);
  }
}

}  // namespace

fs::path top_of(const fs::path& folder) {
  const Answer top = ask(git_in(folder, {"rev-parse", "--show-toplevel"}));
  if (top.complaint.empty()) return fs::canonical(top.text);
  throw InputError(
      folder,
      "review reads old goldens from git, and finds no git repository here; git " + top.complaint);
}

fs::path superproject_of(const fs::path& top) {
  const Answer outer = ask(git_in(top, {"rev-parse", "--show-superproject-working-tree"}));
  return outer.text.empty() ? fs::path() : fs::canonical(outer.text);
}

std::optional<std::string> find_commit(const fs::path& top, const std::string& name) {
  const Answer commit = ask(
      git_in(top, {"rev-parse", "--verify", "--quiet", "--end-of-options", name + "^{commit}"}));
  if (!commit.complaint.empty() || commit.text.starts_with('^')) return std::nullopt;
  return commit.text;
}

bool is_shallow(const fs::path& top) {
  return ask(git_in(top, {"rev-parse", "--is-shallow-repository"})).text == "true";
}

Revision::Revision(fs::path top, std::string id) : top_(std::move(top)), id_(std::move(id)) {
  // This asks for no sizes, as a partial clone would fetch every file to learn them.
  for_each_record(top_, {"ls-tree", "-r", "-z", id_}, [&](std::string_view record) {
    using enum Entry::Kind;
    const std::size_t tab = record.find('\t');
    const auto facts = split(record.substr(0, tab), ' ');  // mode, type and id
    const auto kind = facts[0] == "120000" ? link : facts[0] == "160000" ? submodule : file;
    entries_.emplace(record.substr(tab + 1), Entry{kind, std::string(facts.back())});
  });
  read_work_tree();
}

void Revision::read_work_tree() {
  const auto mark = [&](std::string_view name, Entry::Today today) {
    if (const auto found = entries_.find(name); found != entries_.end())
      found->second.today = today;
  };
  // Only a file with the tag H is one whose changes git looks for.
  std::vector<std::string> left_out;
  for_each_record(top_, {"ls-files", "-v", "-z"}, [&](std::string_view record) {
    const std::string_view name = record.substr(2);
    if (record[0] == 'H') mark(name, Entry::Today::same);
    if (std::error_code ignored; to_lower(record[0]) == 's' && !fs::exists(top_ / name, ignored)) {
      left_out.emplace_back(name);
    }
  });
  for_each_record(top_, {"diff-index", "--name-only", "--ignore-submodules", "-z", id_, "--"},
                  [&](std::string_view name) {
                    mark(name, Entry::Today::unknown);
                    if (name.ends_with(attributes_file)) has_same_attributes_ = false;
                  });
  for (const std::string& name : left_out) mark(name, Entry::Today::left_out);
}

fs::path Revision::target_of_link(const std::string& name) const {
  const Entry& entry = entries_.at(name);
  std::error_code error;
  fs::path target = fs::read_symlink(top_ / name, error);
  if (entry.today == Entry::Today::same && !error) return target;
  return output_of(git_in(top_, {"cat-file", "blob", entry.id}));
}

void Revision::check_out(std::span<const std::string> names, const fs::path& folder) const {
  std::set<std::string> wanted(names.begin(), names.end());
  for (fs::path above : names) {
    while (!above.empty()) wanted.insert((above = above.parent_path()) / attributes_file);
  }
  std::string list;
  for (const std::string& name : wanted) {
    if (const auto found = entries_.find(name); found != entries_.end())
      list += fmt::format("100644 {}\t{}", found->second.id, name) + '\0';
  }
  const process::ScratchFolder scratch;
  const fs::path index = scratch.path() / "index";
  process::Launch fill = git_with_index(index, top_, {"update-index", "-z", "--index-info"});
  fill.input = scratch.path() / "list";
  write_file(fill.input, list);
  output_of(fill);

  // A filter may need the real work tree. But git prefers the attributes there to the old ones, so
  // if those differ it is given an empty one.
  const fs::path work_tree = has_same_attributes_ ? top_ : scratch.path();
  output_of(git_with_index(index, top_,
                           {"--work-tree=" + work_tree.string(), "checkout-index", "--all",
                            "--prefix=" + (folder / "").string()}));
}

}  // namespace framelock::review
