// Virtual calls, virtual bases, casts at run time, exceptions, and objects with static lifetime.
#include <cstdio>

struct Trace {
  const char *name;
  explicit Trace(const char *name) : name(name) { std::printf("enter %s\n", name); }
  ~Trace() { std::printf("leave %s\n", name); }
} program("program");

struct Shape {
  virtual ~Shape() = default;
  virtual double area() const = 0;
};
struct Flat { const Shape *shape; };
struct Box : virtual Shape {
  double width, height;
  Box(double w, double h) : width(w), height(h) {}
  double area() const override {
    if (width * height == 0) throw Flat{this};
    return width * height;
  }
};
struct Named : virtual Shape {
  virtual const char *name() const { return "named"; }
};
struct Square final : Box, Named {
  explicit Square(double side) : Box(side, side) {
    if (side < 0) throw int(side);
  }
  const char *name() const override { return "square"; }
};

__attribute__((noinline)) void describe(const Shape &shape) {
  static Trace once("once");
  Trace trace("describe");
  auto named = dynamic_cast<const Named *>(&shape);
  try {
    std::printf("%s %g\n", named ? named->name() : "shape", shape.area());
  } catch (...) {
    std::puts("passing it on");
    throw;
  }
}

int main(int argc, char **) {
  for (int side = argc + 1; side >= -1; side--) {
    try {
      describe(Box(argc, 3));
      describe(Square(side));
    } catch (const Flat &) {
      std::puts("flat");
    } catch (int bad) {
      std::printf("side %d\n", bad);
    }
  }
}
