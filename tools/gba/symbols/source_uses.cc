#include "tools/gba/symbols/source_uses.h"

#include <algorithm>
#include <map>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/gba/symbols/sources.h"

namespace framelock::symbols {
namespace {

constexpr std::size_t max_source_bytes = 16 << 20;

// A mention belongs to the statement that begins last before it on its line, or else to them all.
SourceUse use_of(const Mention& mention, const std::vector<Statement>& statements) {
  std::pair<int, int> nearest;
  for (const Statement& one : statements) {
    const std::pair start(one.line, one.column);
    if (start <= std::pair(mention.line, mention.column)) nearest = std::max(nearest, start);
  }
  SourceUse use{mention, std::ranges::count(statements, mention.line, &Statement::line) == 0};
  const bool takes_line = !use.is_dropped && nearest.first != mention.line;
  for (const Statement& one : statements) {
    if (takes_line ? one.line == mention.line : std::pair(one.line, one.column) == nearest)
      use.addresses.push_back(one.address);
  }
  return use;
}

}  // namespace

std::vector<SourceUse> find_source_uses(const DebugFile& file, const ClosedLoop& loop,
                                        const Global& global, bool reads_all) {
  const std::filesystem::path folder = file.image().file().parent_path();
  std::map<std::filesystem::path, std::vector<Statement>> by_file;
  for (const auto& path : reads_all ? source_files(file) : std::vector<std::filesystem::path>())
    by_file[path];
  for (const Die& unit : reads_all ? units_of(file.dwarf()) : std::vector{loop.unit}) {
    for (const auto& [source, statements] : unit.statements()) {
      std::vector<Statement>& all = by_file[folder / source];
      all.insert(all.end(), statements.begin(), statements.end());
    }
  }
  const Symbol& function = loop.request.function;
  std::vector<SourceUse> uses;
  for (const auto& [path, statements] : by_file) {
    const bool declares_it = path == folder / global.file;
    const bool matters = declares_it || std::ranges::any_of(statements, [&](Statement one) {
                           return one.address - function.address < function.size;
                         });
    if (!declares_it && (file.code().is_library(path.string()) || (!matters && !reads_all)))
      continue;
    try {
      const std::string code = without_comments(read_file(path, max_source_bytes));
      for (const Mention& mention :
           find_mentions(code, global.name, global.steps, declares_it ? global.line : 0)) {
        uses.push_back(use_of(mention, statements));
      }
    } catch (const InputError&) {
      if (matters) uses.emplace_back();
    }
  }
  return uses;
}

}  // namespace framelock::symbols
