/**
 * Count 0 of SIKE's first-round known answers: microsoft/PQCrypto-SIDH v3.0 (MIT licence),
 * KAT/PQCkemKAT_434.rsp and KAT/PQCkemKAT_644.rsp. Bob's keys and Alice's public key are in those
 * files; her secret and the j-invariant come from decapsulating with that code. The public keys are
 * given by their SHA-256.
 */
export const knownAnswers = {
  p503: {
    aliceSecret: '3d81e209f70dffd2b3db5328fbd6b98a0dbdd98c60c00ae2f832b1442b700402',
    aliceKeyHash: '7edacb79427ee74dcd22293015f78954aa96913c9187acb14729a493096228b3',
    bobSecret: '8626ed79d451140800e03b59b956f8210e556067407d13dc90fa9e8b872bfb0f',
    bobKeyHash: '75c2fde235070368de301a481404d66e7a8f55bd4e33b73114807e0528f8a6b7',
    shared:
      '57d94603569a23c79e02aa8cd2f24d0563370d6b9464828781d586b68fd52143ebc9c30c2d833b97645dbdb044e586197ec7c0eafbb785a9b0ab204b1c42016e8751dfeac70dc0297c446a4642fb8f5b92a068458d46e53055056aaa4d9a02359a967d59f0bae131314a756e0665e3f03f59ebf23f068fc48886082f9630',
  },
  p751: {
    aliceSecret:
      '19548308e653dfb70f7f9a2ae2755af49e06b53ffea2ec5f38bf39cae757633b4d3a60c4d1fb20ef7ca525416ce706',
    aliceKeyHash: '94e041667155cdc2537a1d3d47329d707512aa33a74dd85021f96f0854ac73ea',
    bobSecret:
      '8626ed79d451140800e03b59b956f8210e556067407d13dc90fa9e8b872bfb8fab0a7289852106e40538d3575c500201',
    bobKeyHash: '6523c3b1a86ed89bc625ccdb22995eb08c12e0e62bda75b8e72039f2814aa2b6',
    shared:
      'e46264e79b910f052ea0b3dc952de4426090c0aec0a0fec6e6140767a6c20a53642e84efae526c6e731f1b753391742743e746849f3121f4943a9fb740c0c219cc6a2af9bd19ee24bef5db61a6a9e02aafaefcdbc8a564913624965d9a132a9dd3eabac9934bffc5fc32e4afe3870b5a17ffd6aa49daddd39c49509a69f362e1ee4d1bbe75b7b156f0e959b7b9699217c9279f3f157a9b49be1aae2f8064fbe3af459c99f1f229260f0277a8873bf6b93381c7607969adec5286fd20',
  },
}
