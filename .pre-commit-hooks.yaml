# It passes no file names and always runs, because deleting a skill breaks files that did not change.
- id: skill-composition
  name: Check skill references
  description: Finds broken references between agent skills. Needs skill-composition on the PATH.
  entry: skill-composition lint
  language: system
  pass_filenames: false
  always_run: true
