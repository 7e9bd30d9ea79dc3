// Class, member and variadic templates, lambdas, and a thrown template.
#include <cstdio>

template <int N> struct Short { unsigned count; };

template <typename T, int N> class Ring {
  T items[N] = {};
  unsigned count = 0;

public:
  void push(T item) { items[__atomic_fetch_add(&count, 1, __ATOMIC_ACQ_REL) % N] = item; }
  template <typename F> T fold(F combine) const {
    if (count < N) throw Short<N>{count};
    T result = items[0];
    for (int i = 1; i < N; i++) result = combine(result, items[i]);
    return result;
  }
};

template <typename... Ts> auto sum(Ts... values) { return (values + ...); }

int main(int argc, char **) {
  Ring<int, 4> small;
  Ring<double, 64> large;
  for (int i = 0; i < 20 * argc; i++) small.push(i * 7 % 23), large.push(i / 2.0);
  try {
    std::printf("%d\n", small.fold([argc](int a, int b) { return sum(a, b, argc); }));
    std::printf("%g\n", large.fold([](auto a, auto b) { return a > b ? a : b; }));
  } catch (const Short<4> &) {
    std::puts("the small ring is short");
  } catch (const Short<64> &e) {
    std::printf("only %u\n", e.count);
  }
}
