# Needed only to train the reader, and never to build, test or run it.
name: train-environment
channels: [conda-forge]
dependencies:
  - python=3.12.15
  - joblib=1.6.0
  - lightgbm=4.7.0
  - numpy=2.5.4
  - pytorch-cpu=2.13.0
  - scikit-learn=1.9.1
  - scipy=1.18.1
