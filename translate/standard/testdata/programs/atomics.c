// Atomic updates from several threads, a spin lock, and thread-local storage.
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

static atomic_long total;
static atomic_int highest;
static atomic_flag lock = ATOMIC_FLAG_INIT;
static _Atomic float quarters;
static _Thread_local int calls;
static int guarded;

static void *work(void *argument) {
  for (int i = 0; i < 1000; i++) {
    int mine = i * *(int *)argument, seen = atomic_load_explicit(&highest, memory_order_acquire);
    while (seen < mine && !atomic_compare_exchange_weak(&highest, &seen, mine)) {}
    atomic_fetch_add_explicit(&total, mine, memory_order_relaxed);
    quarters += 0.25f;
    calls++;
  }
  while (atomic_flag_test_and_set_explicit(&lock, memory_order_acquire)) {}
  guarded += calls;
  atomic_flag_clear_explicit(&lock, memory_order_release);
  return NULL;
}

int main(void) {
  pthread_t threads[3];
  int factors[] = {1, 2, 3};
  for (int i = 0; i < 3; i++) pthread_create(&threads[i], NULL, work, &factors[i]);
  for (int i = 0; i < 3; i++) pthread_join(threads[i], NULL);
  atomic_thread_fence(memory_order_seq_cst);
  printf("%ld %d %g %d\n", atomic_exchange(&total, 0), highest, quarters, guarded);
}
