// Structs, bit fields, unions, tables of functions, variadic calls and a computed goto.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct node { struct node *next; unsigned kind : 3, weight : 13; union { double real; long whole; }; };
struct span { long first, last, step; };
enum opcode { DOUBLE, BUMP, STOP };

static int by_value(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static long negate(long x) { return -x; }
static long square(long x) { return x * x; }
static long (*const steps[])(long) = {negate, square};

__attribute__((noinline)) static double mean(int count, ...) {
  va_list args;
  va_start(args, count);
  double sum = 0;
  for (int i = 0; i < count; i++) sum += va_arg(args, double);
  va_end(args);
  return sum / count;
}

__attribute__((noinline)) struct span widen(struct span s, long by) {
  return (struct span){s.first - by, s.last + by, s.step};
}

long interpret(const enum opcode *code, long x) {
  static void *const labels[] = {&&twice, &&bump, &&stop};
  goto *labels[*code++];
twice: x *= 2; goto *labels[*code++];
bump: x++; goto *labels[*code++];
stop: return x;
}

int main(int argc, char **argv) {
  struct node *list = NULL;
  for (int i = 0; i < argc + 4; i++) {
    struct node *n = calloc(1, sizeof *n);
    *n = (struct node){.next = list, .kind = i % 2, .weight = 1000 * i};
    if (n->kind) n->real = i / 8.0; else n->whole = steps[i / 2 % 2](i + 3);
    list = n;
  }
  while (list) {
    struct node *next = list->next;
    if (list->kind) printf("%d %g\n", list->weight, list->real); else printf("%d %ld\n", list->weight, list->whole);
    free(list);
    list = next;
  }
  int values[argc + 40];
  for (int i = 0; i < argc + 40; i++) values[i] = i * 37 % 41;
  qsort(values, argc + 40, sizeof *values, by_value);
  struct span s = widen((struct span){values[3], values[30], 2}, argc);
  printf("%ld %ld %g %ld\n", s.first, s.last, mean(3, 1.0, 2.5, 7.0),
         interpret((enum opcode[]){BUMP, DOUBLE, DOUBLE, BUMP, STOP}, argc));
}
