// Numeric loops for the vectoriser: wide vectors, masked loads, reductions and unrolled remainders.
#include <complex.h>
#include <immintrin.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>

#define KERNELS(T)                                                                                 \
  void multiply_##T(size_t n, T c[n][n], const T a[n][n], const T b[n][n]) {                       \
    for (size_t i = 0; i < n; ++i)                                                                 \
      for (size_t k = 0; k < n; ++k)                                                               \
        for (size_t j = 0; j < n; ++j)                                                             \
          c[i][j] += a[i][k] * b[k][j];                                                            \
  }                                                                                                \
  void blur_##T(int height, int width, T out[height][width], const T in[height][width]) {          \
    for (int y = 1; y < height - 1; ++y)                                                           \
      for (int x = 1; x < width - 1; ++x)                                                          \
        out[y][x] = (4 * in[y][x] + in[y - 1][x] + in[y + 1][x] + in[y][x - 1] + in[y][x + 1]) / 8; \
  }                                                                                                \
  T sparse_dot_##T(int n, const int *index, const T *values, const T *dense, T floor) {            \
    T sum = 0;                                                                                     \
    for (int i = 0; i < n; ++i)                                                                    \
      if (values[i] > floor)                                                                       \
        sum += values[i] * dense[index[i]];                                                        \
    return sum;                                                                                    \
  }
KERNELS(float)
KERNELS(double)
KERNELS(int16_t)
KERNELS(uint8_t)

void fft(unsigned log_size, float complex *data) {
  unsigned size = 1u << log_size;
  for (unsigned i = 0; i < size; ++i) {
    unsigned j = __builtin_bitreverse32(i) >> (32 - log_size);
    if (i < j) {
      float complex held = data[i];
      data[i] = data[j];
      data[j] = held;
    }
  }
  for (unsigned half = 1; half < size; half *= 2)
    for (unsigned start = 0; start < size; start += 2 * half)
      for (unsigned k = 0; k < half; ++k) {
        float complex odd = cexpf(-I * (float)M_PI * k / half) * data[start + half + k];
        data[start + half + k] = data[start + k] - odd;
        data[start + k] += odd;
      }
}

int cholesky(int n, long double a[n][n]) {
  for (int i = 0; i < n; ++i)
    for (int j = 0; j <= i; ++j) {
      long double rest = a[i][j];
      for (int k = 0; k < j; ++k)
        rest -= a[i][k] * a[j][k];
      if (i == j && rest <= 0)
        return -1;
      a[i][j] = i == j ? sqrtl(rest) : rest / a[j][j];
    }
  return 0;
}

void to_grey(size_t pixels, const uint8_t *restrict rgb, _Float16 *restrict grey) {
  for (size_t i = 0; i < pixels; ++i)
    grey[i] = (_Float16)(0.299f * rgb[3 * i] + 0.587f * rgb[3 * i + 1] + 0.114f * rgb[3 * i + 2]);
}

size_t find_clipping(size_t count, const int16_t *samples, int16_t gain) {
  size_t i = 0;
  for (; i + 16 <= count; i += 16) {
    __m256i scaled = _mm256_mulhrs_epi16(_mm256_loadu_si256((const void *)&samples[i]), _mm256_set1_epi16(gain));
    __m256i doubled = _mm256_abs_epi16(_mm256_adds_epi16(scaled, scaled));
    unsigned mask = _mm256_movemask_epi8(_mm256_cmpeq_epi16(doubled, _mm256_set1_epi16(INT16_MAX)));
    if (mask)
      return i + __builtin_ctz(mask) / 2;
  }
  return i;
}
