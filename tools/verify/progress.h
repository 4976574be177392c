#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace framelock::verify {

// Shows text such as "playing 3/20". Any thread may call it.
using ProgressSink = std::function<void(std::string_view)>;

// Does what `for_each_index` does, and shows how many are done. `show` may be empty.
void for_each_with_progress(std::string_view activity, std::size_t count, int jobs,
                            const ProgressSink& show, const std::function<void(std::size_t)>& work);

}  // namespace framelock::verify
