# The compiler behind wasm/prebuilt. Other versions give other bytes.
channels:
  - conda-forge
dependencies:
  - emscripten=4.0.9
  - clang=21.1.8
  - lld=21.1.8
  - binaryen=117
  - clang-format=21.1.8
  - nodejs=26
