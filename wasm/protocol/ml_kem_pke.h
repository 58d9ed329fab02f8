// K-PKE, the encryption inside ML-KEM (FIPS 203, section 5). These are its arithmetic alone: the
// caller has already hashed out the matrix and the noise. Everything but the matrix may be secret.
#pragma once

#include "lattice/ntt.h"
#include "lattice/product.h"
#include "protocol/ml_kem_matrix.h"

// Noise of width ETA2.
OUTLINE void narrow_noise(poly *r, const noise_bytes in) { poly_noise(r, in, ETA2); }

// Noise of width ETA1, transformed.
INLINE void transformed_noise(poly *r, const noise_bytes in) {
  if (ETA1 == ETA2)
    narrow_noise(r, in);
  else
    poly_noise(r, in, ETA1);
  poly_ntt(r);
}

// Algorithm 13 from line 8: t = Â·ŝ + ê. Sets key->s and key->public_key.t.
INLINE void pke_keygen(decapsulation_key *key, const matrix *a, const noise_bytes noise[2 * RANK]) {
  multiplicand s[RANK];
  poly t, e;
  for (int i = 0; i < RANK; i++) {
    transformed_noise(&t, noise[i]);
    poly_encode(key->s[i], &t);
    multiplicand_from(&s[i], &t, FOR_PLAIN_PRODUCT);
  }
  for (int i = 0; i < RANK; i++) {
    poly_inner_product(&t, &a->entries[RANK * i], 1, s);
    transformed_noise(&e, noise[RANK + i]);
    poly_add(&t, &e);
    poly_encode(key->public_key.t[i], &t);
  }
}

// r = the inverse transform of an inner product, plus noise.
OUTLINE void noisy_product(poly *r, const poly *a, int stride, const multiplicand y[RANK],
                           const noise_bytes noise) {
  poly e;
  poly_inner_product(r, a, stride, y);
  poly_inverse_ntt(r);
  narrow_noise(&e, noise);
  poly_add(r, &e);
}

// Algorithm 14 from line 9: u = Âᵀ·y + e₁ and v = t·y + e₂ + m, compressed.
INLINE void pke_encrypt(ciphertext *out, const matrix *a, const poly t[RANK],
                        const uint8_t message[SEED_BYTES], const noise_bytes noise[2 * RANK + 1]) {
  multiplicand y[RANK];
  poly sum, m;
  for (int i = 0; i < RANK; i++) {
    transformed_noise(&sum, noise[i]);
    multiplicand_from(&y[i], &sum, FOR_INVERSE_NTT);
  }
  for (int i = 0; i < RANK; i++) {
    noisy_product(&sum, &a->entries[i], RANK, y, noise[RANK + i]);
    poly_compress(out->u[i], &sum, U_BITS);
  }
  noisy_product(&sum, t, 1, y, noise[2 * RANK]);
  poly_decompress(&m, message, 1);
  poly_add(&sum, &m);
  poly_compress(out->v, &sum, V_BITS);
}

// Algorithm 15: m = v - s·u, rounded to one bit a coefficient.
OUTLINE void pke_decrypt(uint8_t message[SEED_BYTES], const decapsulation_key *key,
                         const ciphertext *in) {
  multiplicand u[RANK];
  poly s[RANK], product, w;
  for (int i = 0; i < RANK; i++) {
    poly_decode(&s[i], key->s[i]);
    poly_decompress(&w, in->u[i], U_BITS);
    poly_ntt(&w);
    multiplicand_from(&u[i], &w, FOR_INVERSE_NTT);
  }
  poly_inner_product(&product, s, 1, u);
  poly_inverse_ntt(&product);
  poly_decompress(&w, in->v, V_BITS);
  poly_sub(&w, &product);
  poly_compress(message, &w, 1);
}
