// These are the WebAssembly module's imports and exports. page/core.js is their other side.

#include <string>

#include "tools/play/web/answers.h"
#include "tools/play/web/calls.h"

#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name))) name
#define FOR_PAGE(name) __attribute__((export_name(#name))) name

extern "C" {
int FROM_PAGE(argumentSize)(const char* name);  // -1 if it was left out
void FROM_PAGE(copyArgument)(const char* name, char* to);
std::uint32_t FROM_PAGE(argumentNumber)(const char* name);

void FROM_PAGE(putNull)(const char* name);
void FROM_PAGE(putFlag)(const char* name, bool value);
void FROM_PAGE(putNumber)(const char* name, double value);
void FROM_PAGE(putText)(const char* name, const char* text, std::size_t size);
void FROM_PAGE(putBytes)(const char* name, const void* bytes, std::size_t size);
void FROM_PAGE(beginObject)(const char* name);
void FROM_PAGE(beginList)(const char* name);
void FROM_PAGE(endValue)();

double FROM_PAGE(milliseconds)();
double FROM_PAGE(localTime)();  // as the digits YYYYMMDDHHMMSS
void FROM_PAGE(tell)(const char* line, std::size_t size);
void FROM_PAGE(storeRecording)(bool is_final);  // which is the answer's field `recording`
void FROM_PAGE(storeSave)(const char* bytes, std::size_t size);
void FROM_PAGE(openSocket)(std::uint32_t id);
void FROM_PAGE(sendOnSocket)(std::uint32_t id, const char* bytes, std::size_t size);
void FROM_PAGE(closeSocket)(std::uint32_t id);
}

namespace framelock::web {
namespace {

struct ImportedArguments final : Arguments {
  std::optional<std::string> bytes(const char* name) const override {
    const int size = argumentSize(name);
    if (size < 0) return std::nullopt;
    std::string copy(static_cast<std::size_t>(size), '\0');
    copyArgument(name, copy.data());
    return copy;
  }

  std::uint32_t number(const char* name) const override { return argumentNumber(name); }
};

struct ImportedAnswer final : Answer {
  void null(const char* name) override { putNull(name); }
  void flag(const char* name, bool value) override { putFlag(name, value); }
  void number(const char* name, double value) override { putNumber(name, value); }
  void text(const char* name, std::string_view value) override {
    putText(name, value.data(), value.size());
  }
  void bytes(const char* name, std::span<const std::byte> value) override {
    putBytes(name, value.data(), value.size());
  }
  void begin_object(const char* name) override { beginObject(name); }
  void begin_list(const char* name) override { beginList(name); }
  void end() override { endValue(); }
};

struct ImportedPage final : Page {
  play::Time now() const override {
    return play::Time(static_cast<std::int64_t>(milliseconds() * 1000));
  }
  std::string calendar_time() const override {
    return std::to_string(static_cast<std::int64_t>(localTime())).insert(8, "-");
  }

  void tell(std::string_view line) override { ::tell(line.data(), line.size()); }
  void store_recording(const Recording& recording, bool is_final) override {
    ImportedAnswer answer;
    answer.begin_object("recording");
    write_recording(recording, answer);
    answer.end();
    storeRecording(is_final);
  }
  void store_save(std::string_view save) override { storeSave(save.data(), save.size()); }

  void open(client::SocketId id) override { openSocket(id); }
  void send(client::SocketId id, std::string_view bytes) override {
    sendOnSocket(id, bytes.data(), bytes.size());
  }
  void close(client::SocketId id) override { closeSocket(id); }
};

}  // namespace

// A failure is the answer's field `error`.
extern "C" void FOR_PAGE(call)() {
  static ImportedPage page;
  static Browser browser(page);
  ImportedAnswer answer;
  try {
    perform_call(browser, ImportedArguments(), answer);
  } catch (const std::bad_alloc&) {
    answer.text("error", too_little_memory);
  } catch (const std::exception& error) {
    answer.text("error", error.what());
  }
}

}  // namespace framelock::web
