// Whole products of integers, in constant time.
#pragma once

#include "integer/digits.h"

// a·b = high·2^(30·INTEGER_DIGITS) + low. Where the product fits one integer, `low` alone
// is that product, sign and all. Neither result may alias an operand.
OUTLINE void integer_multiply(integer *high, integer *low, const integer *a, const integer *b) {
  integer rest = {{0}};
  for (int i = 0; i < INTEGER_DIGITS; i++) {
    int64_t sum = rest.digit[0] + (int64_t)a->digit[i] * b->digit[0];
    low->digit[i] = (int32_t)(i < TOP_DIGIT ? sum & DIGIT_MASK : sum);
    UNROLLED_FOR (int j = 1; j < INTEGER_DIGITS; j++) {
      sum = (sum >> DIGIT_BITS) + rest.digit[j] + (int64_t)a->digit[i] * b->digit[j];
      rest.digit[j - 1] = (int32_t)(sum & DIGIT_MASK);
    }
    rest.digit[TOP_DIGIT] = (int32_t)(sum >> DIGIT_BITS);
  }
  *high = rest;
}
