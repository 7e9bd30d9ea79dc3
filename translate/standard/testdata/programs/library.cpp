// The standard library's containers, algorithms, atomics and exceptions.
#include <algorithm>
#include <atomic>
#include <cstdio>
#include <stdexcept>
#include <vector>

int main(int argc, char **) {
  std::vector<int> values;
  std::atomic<int> comparisons{0};
  for (int i = 0; i < 20 * argc; i++) values.push_back(i * 7 % 23);
  std::sort(values.begin(), values.end(), [&](int a, int b) { return ++comparisons, a > b; });
  try {
    for (int i = 1;; i *= 3) std::printf("%d after %d\n", values.at(i), comparisons.load());
  } catch (const std::out_of_range &) {
    std::puts("past the end");
  }
}
