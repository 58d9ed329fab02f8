/** Each exchange curve, fetched when it is first used. */
export const curveLoaders = {
  'P-256': async () => (await import('curvewatt/p256')).p256,
  'P-384': async () => (await import('curvewatt/p384')).p384,
  'P-521': async () => (await import('curvewatt/p521')).p521,
  secp256k1: async () => (await import('curvewatt/secp256k1')).secp256k1,
  X25519: async () => (await import('curvewatt/x25519')).x25519,
  'P-192': async () => (await import('curvewatt/p192')).p192,
  'B-163': async () => (await import('curvewatt/b163')).b163,
  'K-163': async () => (await import('curvewatt/k163')).k163,
  'B-233': async () => (await import('curvewatt/b233')).b233,
  'K-233': async () => (await import('curvewatt/k233')).k233,
  'B-283': async () => (await import('curvewatt/b283')).b283,
  'K-283': async () => (await import('curvewatt/k283')).k283,
}
