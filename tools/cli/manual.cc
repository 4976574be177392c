#include "tools/cli/manual.h"

#include <fmt/format.h>

#include "tools/base/text.h"

namespace framelock::cli {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = "\\&";  // roff would take a leading dot or quote for a request
  for (const char c : text) escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : std::string(1, c);
  return escaped;
}

std::string synopsis(const Program& program, const Usage& usage) {
  std::string text = fmt::format("{} {}", program.name, usage.name);
  for (const Option& option : usage.options) {
    if (!option.is_positional() && !option.required) continue;
    std::string word(split(option.names, ',').front());
    if (!option.is_positional()) word += fmt::format(" {}", option.value);
    if (option.is_repeatable()) word += "...";
    text += option.required ? fmt::format(" {}", word) : fmt::format(" [{}]", word);
  }
  return text;
}

std::string flags_of(const Usage& usage) {
  std::string flags = "--help";
  for (const Option& option : usage.options) {
    if (!option.is_positional())
      flags += fmt::format(" {}", fmt::join(split(option.names, ','), " "));
  }
  return flags;
}

}  // namespace

std::string man_page(const Program& program) {
  std::string page =
      fmt::format(".TH {0} 1 \"\" \"framelock {1}\"\n.SH NAME\n{0} \\- {2}\n.SH USAGE\n",
                  program.name, version, roff(program.summary));
  for (const auto& command : program.commands) {
    const Usage usage = command->usage();
    page += fmt::format(".SS\n{}\n{}\n", roff(synopsis(program, usage)), roff(usage.summary));
    for (const Option& option : usage.options) {
      page += fmt::format(".TP\n\\fB{}\\fR {}\n{}\n",
                          roff(fmt::format("{}", fmt::join(split(option.names, ','), ", "))),
                          roff(option.value), roff(option.description()));
    }
  }
  return page + R"(.SH EXIT STATUS
0 if all is well.
1 for a difference, a failed expect or claim, a crash, a missing golden or no route found.
2 for bad usage or unreadable input.
.SH SEE ALSO
The manual in /usr/share/doc/framelock.
)";
}

std::string bash_completion(const Program& program) {
  std::string names;
  std::string cases;
  for (const auto& command : program.commands) {
    const Usage usage = command->usage();
    if (!usage.name.empty()) names += fmt::format(" {}", usage.name);
    cases += fmt::format("    {}) words='{}' ;;\n", usage.name.empty() ? "*" : usage.name,
                         flags_of(usage));
  }
  return fmt::format(R"(_{name}() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words='--help --version{names}'
  case ${{COMP_WORDS[1]}} in
{cases}  esac
  # Where nothing matches, bash offers files.
  if [[ $word == -* || $COMP_CWORD == 1 ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
  fi
}}
complete -o default -F _{name} {name}
)",
                     fmt::arg("name", program.name), fmt::arg("names", names),
                     fmt::arg("cases", cases));
}

}  // namespace framelock::cli
