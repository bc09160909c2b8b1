# The checkers and the real clients that the tests drive.
name: ci-tools
channels: [conda-forge]
dependencies:
  - python=3.12
  - actionlint=1.7.12
  - mypy=1.20.0
  - nvim=0.12.2
  - pre-commit=4.7.0
  - ruff=0.16.9
  - shellcheck=0.11.0
