# It passes no file names and always runs, because deleting a skill breaks files that did not change.
- id: skill-composition
  name: Check skill references
  description: Finds broken references between agent skills, in what git tracks. Installs what it needs.
  # pre-commit runs a hook in the user's repository, and keeps its environment in the hook's own checkout.
  entry: >-
    deno eval --quiet --no-config --no-lock --no-npm
    "await import((await import('node:url')).pathToFileURL(Deno.env.get('NODE_VIRTUAL_ENV') + '/../integrations/pre-commit/hook.ts'))" --
  language: node
  additional_dependencies: [deno@2.9.6]
  # The first that knows these names of stages.
  minimum_pre_commit_version: "3.2.0"
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  pass_filenames: false
  always_run: true
