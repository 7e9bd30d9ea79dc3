#include <stdint.h>
#include <stdio.h>

int32_t triangle(int32_t n); // in triangle.mlir

int main(void) {
  printf("%d\n", (int)triangle(100));
  return 0;
}
