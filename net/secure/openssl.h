#pragma once

// These are the helpers that every use of OpenSSL's C interface needs.

#include <openssl/err.h>

#include <memory>
#include <stdexcept>
#include <string>

namespace framelock::secure {

template <auto Free>
struct FreedBy {
  void operator()(auto* object) const { Free(object); }
};

template <class Object, auto Free>
using Owned = std::unique_ptr<Object, FreedBy<Free>>;

// Returns the first cause of this thread's last failure, and forgets the failure.
inline std::string take_openssl_error() {
  const char* reason = ERR_reason_error_string(ERR_get_error());
  ERR_clear_error();
  return reason == nullptr ? "no reason given" : reason;
}

// This is for calls that fail only when the system does, as for want of memory.
template <class Result>
Result checked(Result result) {
  if (!result) throw std::runtime_error("OpenSSL failed: " + take_openssl_error());
  return result;
}

}  // namespace framelock::secure
