#include "tools/verify/review/base.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/kinds.h"
#include "tools/verify/suite.h"

namespace framelock::review {
namespace fs = std::filesystem;
using Entry = Revision::Entry;
namespace {

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

fs::path folder_of(const fs::path& path) {
  if (is_folder(path)) return path;
  open_file(path);
  return path.has_parent_path() ? path.parent_path() : ".";
}

// A path that leads out of its folder starts with a dot too.
bool is_hidden(const fs::path& relative) {
  return std::ranges::any_of(relative, [](auto& part) { return part.string().starts_with('.'); });
}

// As with git's own commands, the revision of a path in a submodule is that of the repository in
// which the user stands, if that has one of this name.
Revision open_revision(const fs::path& folder, const std::string& name) {
  const fs::path top = top_of(folder);
  fs::path outer = top;
  while (!outer.empty() && !is_within(fs::current_path(), outer)) outer = superproject_of(outer);
  for (const fs::path& each : {outer, top}) {
    if (const auto id = each.empty() ? std::nullopt : find_commit(each, name)) return {each, *id};
  }
  throw InputError(fmt::format(
      "--base {}: {}", quote(name),
      is_shallow(top)
          ? "this is a shallow clone, and it lacks that revision; run 'git fetch "
            "--unshallow', or give actions/checkout 'fetch-depth: 0'"
          : "the repository has no such revision; name a commit, a tag or a branch such as "
            "origin/main, and fetch it first if need be"));
}

// A set-up has no golden, and is no test.
bool was_test(const Revision& revision, const std::string& name) {
  return formats::replay_files.has(name)
             ? revision.entries().contains(verify::golden_path(name).string())
             : formats::match_files.has(name) || formats::check_files.has(name);
}

}  // namespace

bool OldFile::is_still(const fs::path& today) const {
  std::error_code ignored;
  return source == nullptr && fs::equivalent(path, today, ignored);
}

BaseRevision::BaseRevision(std::span<const fs::path> paths, const std::string& revision)
    : revision_(open_revision(folder_of(paths.front()), revision)) {
  for (const fs::path& path : paths) {
    if (!is_within(fs::canonical(folder_of(path)), revision_.top())) {
      throw InputError(path, "is outside the git repository at " + revision_.top().string() +
                                 "; review each by itself");
    }
    if (is_folder(path)) folders_.push_back(path);
  }
}

// Returns null if the submodule is not checked out.
const Revision* BaseRevision::submodule(const Revision& parent, const std::string& name) const {
  const fs::path top = parent.top() / name;
  const std::lock_guard lock(mutex_);
  if (const auto known = submodules_.find(top); known != submodules_.end()) return &known->second;
  if (!is_there(top / ".git")) return nullptr;
  const std::string& id = parent.entries().at(name).id;
  if (!find_commit(top, id)) {
    throw InputError(top, fmt::format("this submodule lacks {0}, its commit at the base; run 'git "
                                      "fetch origin {0}' in it",
                                      id));
  }
  return &submodules_.try_emplace(top, top, id).first->second;
}

std::optional<BaseRevision::Stop> BaseRevision::first_stop(const Revision& revision,
                                                           const fs::path& path) const {
  for (fs::path name = path.lexically_relative(revision.top()); !name.empty();
       name = name.parent_path()) {
    const auto found = revision.entries().find(name.native());
    if (found == revision.entries().end()) continue;
    if (found->second.kind != Entry::Kind::submodule) {
      const fs::path stop = revision.top() / name;
      return {{&revision, name, stop == path ? fs::path() : path.lexically_relative(stop)}};
    }
    const Revision* const inner = submodule(revision, name);
    return inner != nullptr ? first_stop(*inner, path) : std::nullopt;
  }
  return std::nullopt;
}

std::optional<OldFile> BaseRevision::find(const fs::path& path) const {
  constexpr int max_links = 40;
  // The file itself may be a link, whose golden lies beside the link.
  fs::path place = fs::weakly_canonical(fs::absolute(path).parent_path()) / path.filename();
  for (int links = 0; links < max_links; ++links) {
    const auto stop = first_stop(revision_, place);
    if (!stop) {
      // What a link led to may be kept outside git, as git-annex keeps it.
      std::error_code ignored;
      if (links > 0 && fs::is_regular_file(place, ignored)) return {{place}};
      break;
    }
    const auto& [revision, name, rest] = *stop;
    const Entry& entry = revision->entries().at(name);
    if (entry.kind == Entry::Kind::file) {
      if (!rest.empty()) break;
      return {{place, entry.today == Entry::Today::same ? nullptr : revision}};
    }
    place = (revision->top() / name).parent_path() / revision->target_of_link(name);
    place = (rest.empty() ? place : place / rest).lexically_normal();
  }
  return std::nullopt;
}

void BaseRevision::find_absent(const Revision& revision, const fs::path& folder,
                               std::map<fs::path, bool>& is_gone) const {
  const fs::path place = fs::canonical(folder);
  for (const auto& [name, entry] : revision.entries()) {
    const bool is_submodule = entry.kind == Entry::Kind::submodule;
    if (!is_submodule && !was_test(revision, name)) continue;
    const fs::path path = revision.top() / name;
    const fs::path within = path.lexically_relative(place);
    if (is_submodule && (!is_hidden(within) || is_within(place, path))) {
      if (const Revision* inner = submodule(revision, name)) find_absent(*inner, folder, is_gone);
    }
    // A submodule that was removed cannot be looked into, so it stands for any tests that it had.
    if (!is_hidden(within) && !is_there(path))
      is_gone[(folder / within).lexically_normal()] = entry.today != Entry::Today::left_out;
  }
}

BaseRevision::Absent BaseRevision::absent() const {
  std::map<fs::path, bool> is_gone;
  for (const fs::path& folder : folders_) find_absent(revision_, folder, is_gone);
  Absent absent;
  for (const auto& [path, gone] : is_gone) {
    if (gone) absent.gone.push_back(path);
  }
  absent.left_out = is_gone.size() - absent.gone.size();
  return absent;
}

Checkout::Checkout(std::span<const std::optional<OldFile>> files) {
  std::map<const Revision*, std::vector<std::string>> names;
  for (const auto& file : files) {
    if (file && file->source != nullptr)
      names[file->source].push_back(file->path.lexically_relative(file->source->top()));
  }
  if (names.empty()) return;
  const fs::path& scratch = scratch_.emplace().path();
  for (const auto& [source, wanted] : names)
    source->check_out(wanted, scratch / source->top().relative_path());
}

fs::path Checkout::path_of(const OldFile& file) const {
  return file.source == nullptr ? file.path : scratch_.value().path() / file.path.relative_path();
}

}  // namespace framelock::review
