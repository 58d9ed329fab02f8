// Polynomials of 256 coefficients modulo q, and their encodings (FIPS 203, section 4.2.1).
// All may be secret, but for what a function ending in _var is given.
#pragma once

#include "lattice/octet.h"

#define COEFFICIENTS 256
#define OCTETS (COEFFICIENTS / 8)
#define POLY_BYTES(bits) (OCTETS * (bits))

typedef struct {
  octet octets[OCTETS];
} poly;

// r += a, with no reduction.
OUTLINE void poly_add(poly *r, const poly *a) {
  for (int i = 0; i < OCTETS; i++) r->octets[i] = octet_add(r->octets[i], a->octets[i]);
}

// r -= a, with no reduction.
INLINE void poly_sub(poly *r, const poly *a) {
  for (int i = 0; i < OCTETS; i++) r->octets[i] = octet_sub(r->octets[i], a->octets[i]);
}

// ByteEncode with 12 bits, of any coefficients.
OUTLINE void poly_encode(uint8_t *out, const poly *a) {
  for (int i = 0; i < OCTETS; i++) octet_pack(out + 12 * i, octet_canonical(a->octets[i]), 12);
}

// ByteDecode with 12 bits. Values from q to 4095 are kept as they are, and stand for their
// residues.
OUTLINE void poly_decode(poly *r, const uint8_t *in) {
  for (int i = 0; i < OCTETS; i++) r->octets[i] = octet_unpack(in + 12 * i, 12);
}

// Whether every coefficient that poly_decode gave is below q.
INLINE bool poly_is_canonical_var(const poly *a) {
  unsigned below = 0xff;
  for (int i = 0; i < OCTETS; i++) below &= octet_below_q(a->octets[i]);
  return below == 0xff;
}

// Compress and then ByteEncode, of any coefficients. `bits` must be a constant.
INLINE void poly_compress(uint8_t *out, const poly *a, int bits) {
  for (int i = 0; i < OCTETS; i++)
    octet_pack(out + bits * i, octet_compress(a->octets[i], bits), bits);
}

// ByteDecode and then Decompress, to coefficients in [0, q). `bits` must be a constant.
INLINE void poly_decompress(poly *r, const uint8_t *in, int bits) {
  for (int i = 0; i < OCTETS; i++)
    r->octets[i] = octet_decompress(octet_unpack(in + bits * i, bits), bits);
}

// SamplePolyCBD (Algorithm 8), from POLY_BYTES(2·eta) bytes. `eta` must be a constant.
INLINE void poly_noise(poly *r, const uint8_t *in, int eta) {
  for (int i = 0; i < OCTETS; i++)
    r->octets[i] = octet_binomial(octet_unpack(in + 2 * eta * i, 2 * eta), eta);
}
