// An 8-bit processor: a switch of 256 cases, the same by computed goto, and large constant tables.
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

#define X4(f, n) f(n) f(n + 1) f(n + 2) f(n + 3)
#define X16(f, n) X4(f, n) X4(f, n + 4) X4(f, n + 8) X4(f, n + 12)
#define X64(f, n) X16(f, n) X16(f, n + 16) X16(f, n + 32) X16(f, n + 48)
#define X256(f, n) X64(f, n) X64(f, n + 64) X64(f, n + 128) X64(f, n + 192)
#define X1024(f, n) X256(f, n) X256(f, n + 256) X256(f, n + 512) X256(f, n + 768)
#define X4096(f, n) X1024(f, n) X1024(f, n + 1024) X1024(f, n + 2048) X1024(f, n + 3072)

#define SQUARE(n) (uint32_t)((n) * (n) / 4),
#define GAIN(n) 1.0 / (1 + (n) * 0.037),
#define TIMING(n) {2 + (n) % 5, 1 + (n) % 3, (n) % 7 ? "plain" : "paged"},
static const uint32_t quarter_squares[] = {X4096(SQUARE, 0)};
static const double gains[] = {X1024(GAIN, 0)};
static const struct {
  uint8_t cycles, length;
  const char *kind;
} timings[] = {X256(TIMING, 0)};

struct cpu {
  uint8_t a, x, y, sp;
  uint16_t pc;
  struct {
    unsigned carry : 1, zero : 1, negative : 1, overflow : 1;
  } flags;
  uint64_t cycles;
  double volume;
  jmp_buf halt;
  uint8_t memory[1 << 16];
};

static _Noreturn void fault(struct cpu *cpu, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  longjmp(cpu->halt, 1);
}

#ifdef __OPTIMIZE__
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static
#endif

INLINE uint8_t fetch(struct cpu *cpu) { return cpu->memory[cpu->pc++]; }

INLINE uint8_t *operand(struct cpu *cpu, int mode) {
  uint16_t low = fetch(cpu);
  switch (mode) {
  case 0: return &cpu->memory[(uint16_t)(cpu->pc - 1)];
  case 1: return &cpu->memory[low];
  case 2: return &cpu->memory[(uint8_t)(low + cpu->x)];
  case 3: return &cpu->memory[low | fetch(cpu) << 8];
  case 4: return &cpu->memory[(uint16_t)((low | fetch(cpu) << 8) + cpu->x)];
  case 5: return &cpu->memory[(uint16_t)((cpu->memory[low] | cpu->memory[low + 1] << 8) + cpu->y)];
  case 6: return &cpu->memory[0x100 + cpu->sp--];
  default: return low & 1 ? &cpu->x : &cpu->y;
  }
}

INLINE void set(struct cpu *cpu, uint8_t *to, unsigned value) {
  *to = value;
  cpu->flags.zero = *to == 0;
  cpu->flags.negative = *to >> 7;
}

INLINE void execute(struct cpu *cpu, int operation, uint8_t *at) {
  unsigned sum = cpu->a + *at + cpu->flags.carry;
  switch (operation) {
  case 0: set(cpu, &cpu->a, cpu->a | *at); break;
  case 1: set(cpu, &cpu->a, cpu->a & *at); break;
  case 2: set(cpu, &cpu->a, cpu->a ^ *at); break;
  case 3:
    cpu->flags.overflow = (~(cpu->a ^ *at) & (cpu->a ^ sum)) >> 7;
    cpu->flags.carry = sum > 255;
    set(cpu, &cpu->a, sum);
    break;
  case 4: *at = cpu->a; break;
  case 5: set(cpu, &cpu->a, *at); break;
  case 6: set(cpu, at, *at + 1); break;
  case 7: set(cpu, at, *at << 1 | *at >> 7); break;
  case 8: if (cpu->flags.zero) cpu->pc += (int8_t)*at; break;
  case 9: if (cpu->flags.carry && !cpu->flags.negative) cpu->pc += (int8_t)*at; break;
  case 10: set(cpu, &cpu->a, quarter_squares[cpu->a + *at] - quarter_squares[__builtin_abs(cpu->a - *at)]); break;
  case 11:
    if (*at == 0)
      fault(cpu, "division by zero at %04x\n", cpu->pc);
    set(cpu, &cpu->a, cpu->a / *at);
    break;
  case 12: cpu->volume = gains[*at * 4 + (cpu->x & 3)]; break;
  case 13: for (; cpu->y > 0; --cpu->y) cpu->memory[*at * 256 + cpu->y] = cpu->a; break;
  case 14: set(cpu, at, __builtin_popcount(*at)); break;
  default: putchar(*at);
  }
}

static void by_switch(struct cpu *cpu, uint64_t budget) {
  while (cpu->cycles < budget) {
    uint8_t opcode = fetch(cpu);
#define CASE(n) case n: execute(cpu, (n) >> 4, operand(cpu, (n) & 7)); cpu->cycles += timings[n].cycles; break;
    switch (opcode) { X256(CASE, 0) }
  }
}

static void by_goto(struct cpu *cpu, uint64_t budget) {
#define OPERATIONS(f) f(0) f(1) f(2) f(3) f(4) f(5) f(6) f(7) f(8) f(9) f(10) f(11) f(12) f(13) f(14) f(15)
#define ADDRESS(n) &&operation##n,
#define NEXT if ((cpu->cycles += timings[opcode].cycles) >= budget) return; goto *labels[(opcode = fetch(cpu)) >> 4];
#define LABEL(n) operation##n: execute(cpu, n, operand(cpu, opcode & 7)); NEXT
  static const void *const labels[] = {OPERATIONS(ADDRESS)};
  uint8_t opcode = 0;
  NEXT
  OPERATIONS(LABEL)
}

int main(int argc, char **argv) {
  static struct cpu cpu;
  fread(cpu.memory, 1, sizeof cpu.memory, stdin);
  if (setjmp(cpu.halt))
    return 1;
  (argc > 1 ? by_goto : by_switch)(&cpu, 1000000);
  printf("%s %s %g\n", argv[0], timings[cpu.a].kind, cpu.volume);
}
