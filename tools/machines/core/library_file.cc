#include "tools/machines/core/library_file.h"

#include <elf.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <optional>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/formats/provenance.h"
#include "tools/machines/core/imports.h"

namespace framelock::machines {
namespace {

class SharedObject {
 public:
  explicit SharedObject(const std::filesystem::path& path) : path_(path) {
    constexpr std::size_t max_library_bytes = std::size_t{256} << 20;
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
      throw InputError(path, "there is no such library; build it first");
    }
    bytes_ = read_file(path, max_library_bytes);
    if (!bytes_.starts_with(ELFMAG) || bytes_[EI_CLASS] != ELFCLASS64) {
      throw InputError(
          path, "this is no shared library for this computer; build it with cc -shared -fPIC");
    }
    const auto header = records<Elf64_Ehdr>(0, 1)[0];
    // The loader would map what is missing, and crash on it.
    for (const auto& segment : records<Elf64_Phdr>(header.e_phoff, header.e_phnum)) {
      part(segment.p_offset, segment.p_filesz);
    }
    sections_ = records<Elf64_Shdr>(header.e_shoff, header.e_shnum);
  }

  std::string_view bytes() const { return bytes_; }

  // Returns the symbols that it takes from other libraries, or nothing if it has no section table.
  std::optional<std::vector<std::string_view>> imports() const {
    const auto table = std::ranges::find(sections_, SHT_DYNSYM, &Elf64_Shdr::sh_type);
    if (table == sections_.end()) return std::nullopt;
    std::vector<std::string_view> names;
    for (const auto& symbol : entries<Elf64_Sym>(*table)) {
      if (symbol.st_shndx == SHN_UNDEF && symbol.st_name != 0) {
        names.push_back(text(*table, symbol.st_name));
      }
    }
    return names;
  }

  std::vector<std::string_view> needed_libraries() const {
    const auto table = std::ranges::find(sections_, SHT_DYNAMIC, &Elf64_Shdr::sh_type);
    if (table == sections_.end()) return {};
    std::vector<std::string_view> names;
    for (const auto& entry : entries<Elf64_Dyn>(*table)) {
      if (entry.d_tag == DT_NEEDED) names.push_back(text(*table, entry.d_un.d_val));
    }
    return names;
  }

 private:
  std::string_view part(std::size_t offset, std::size_t size) const {
    if (offset > bytes_.size() || size > bytes_.size() - offset) {
      throw InputError(path_, "the library is cut short; build it again");
    }
    return bytes().substr(offset, size);
  }

  template <class Record>
  std::vector<Record> records(std::size_t offset, std::size_t count) const {
    const std::string_view all = part(offset, count * sizeof(Record));
    std::vector<Record> list(count);
    std::ranges::copy(all, reinterpret_cast<char*>(list.data()));
    return list;
  }

  template <class Entry>
  std::vector<Entry> entries(const Elf64_Shdr& table) const {
    return records<Entry>(table.sh_offset, table.sh_size / sizeof(Entry));
  }

  std::string_view text(const Elf64_Shdr& table, std::size_t offset) const {
    if (table.sh_link >= sections_.size()) return {};
    return part(sections_[table.sh_link].sh_offset + offset, 1).data();
  }

  const std::filesystem::path& path_;
  std::string bytes_;
  std::vector<Elf64_Shdr> sections_;
};

// GCC names a sanitizer's library. Clang leaves it to the program, and GCC's serves for both.
std::vector<std::string> sanitizers_of(std::span<const std::string_view> imports,
                                       std::span<const std::string_view> needed) {
  struct Sanitizer {
    std::string_view name, symbols, library;
  };
  std::vector<std::string> libraries;
  for (const Sanitizer sanitizer : {Sanitizer{"asan", "__asan_", "libasan.so.8"},
                                    Sanitizer{"ubsan", "__ubsan_", "libubsan.so.1"}}) {
    const auto is_its = [&](std::string_view name) { return name.starts_with(sanitizer.symbols); };
    const auto named = std::ranges::find_if(needed, [&](std::string_view name) {
      return name.starts_with(fmt::format("lib{}.so", sanitizer.name)) ||
             name.starts_with(fmt::format("libclang_rt.{}", sanitizer.name));
    });
    if (named != needed.end()) {
      libraries.emplace_back(*named);
    } else if (std::ranges::any_of(imports, is_its)) {
      libraries.emplace_back(sanitizer.library);
    }
  }
  return libraries;
}

}  // namespace

LibraryFile::LibraryFile(std::filesystem::path file) : path(std::move(file)) {
  const SharedObject object(path);
  digest = formats::digest_of(object.bytes());
  const auto imports = object.imports();
  if (!imports) return;
  is_self_contained = std::ranges::all_of(*imports, leaves_no_state);
  uses_rand = std::ranges::any_of(*imports, is_rand);
  sanitizers = sanitizers_of(*imports, object.needed_libraries());
}

}  // namespace framelock::machines
