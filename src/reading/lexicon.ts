/**
 * The words that the extractor knows. A row gives a phrase a role, never an edge, so a new verb works at once
 * when it is negated, hedged, passive or listed. Phrases are separated by commas; one may have several roles.
 */

/** Verbs in their base form. `phrases.ts` derives the other forms, and reads `re-` and `auto-` as the plain verb. */
export const VERBS = {
  /** Said of skills and of little else. */
  invoke: "invoke, reinvoke",
  /** Said of skills and of programs. */
  run: "run, rerun, call, execute",
  start: `launch, trigger, activate, start, kick off, fire, fire off, dispatch, spawn, spin up, chain, perform, enter,
    engage, initiate, resume, repeat, retry, orchestrate, wrap, read-and-execute, read-and-follow`,
  use:
    "use, reuse, prefer, employ, leverage, utilize, utilise, reach for, rely on, lean on, call on, bring in, pull in, try",
  load: "load, ask, preload, reload, apply, follow, consult, query, obey, adopt",
  read: "read, open",
  /** The skill stands after "to". */
  hand: `pass, route, send, forward, escalate, feed, pipe, dispatch, switch, fan out, give, submit,
    chain, call out, loop back`,
  /** Likewise, and said of little but skills and agents. */
  delegate: "hand, hand off, hand over, hand-off, handoff, delegate, defer, farm out, offload",
  /** Likewise, though it can also mean that this skill ends and somebody else goes on. */
  leave:
    "hand off, hand over, hand-off, handoff, hand back, fall back, fallback, transition, proceed, continue, go, move on, jump, turn",
  need: "require, need, depend on, depend upon, presuppose",
  finish: "complete, finish, understand, do",
  /** Matters only when it is forbidden. */
  absorb: "absorb, replace, subsume, inline, reimplement, re-implement, stand in for, take over",
  skip: "skip, bypass, omit, forget, neglect, fail, hesitate, ignore",
  avoid: "avoid, refrain from, stay away from, steer clear of, keep away from",
  advise: `suggest, recommend, offer, propose, advise, tell, ask, remind, prompt, point, mention, inform, encourage,
    instruct, direct, invite, urge, redirect, say, print, display, show, warn, notify, reply, respond, announce, guide`,
  see:
    "see, refer to, refer, look at, cf, browse, compare, compose, pair, combine, confuse, share, integrate, conflict, align, overlap",
  ensure: "ensure, make sure, be sure, verify, confirm, check, assume, expect, remember",
  keep: "keep, leave, stay, remain",
  show: "report, present, output, emit, render, print, display, show",
  stop: "stop, block, halt, abort, wait, pause, refuse, exit, bail, bail out",
  /** Any other work, which a skill may be the instrument of. */
  act: `add, address, analyze, analyse, assess, audit, begin, build, capture, classify, clean, clean up, close, collect,
    commit, convert, create, debug, deploy, design, diagnose, document, draft, edit, end, establish, evaluate, explore,
    extract, fetch, file, find, fix, format, gather, generate, get, handle, identify, implement, inspect, install,
    investigate, lint, list, log, look up, make, map, merge, modify, obtain, plan, polish, prepare, present,
    process, produce, publish, push, put, record, refactor, refine, release, remove, render, repair, report, research,
    resolve, retrieve, return, review, rewrite, save, scaffold, scan, search, select, set, set up, start over, ship, stage,
    summarize, summarise, test, tidy, triage, update, upload, validate, work, wrap up, write, choose, pick`,
} as const;

/** Past participles that no rule gives, with their base forms. */
export const IRREGULAR_PARTICIPLES: Record<string, string> = {
  run: "run",
  ran: "run",
  rerun: "rerun",
  read: "read",
  sent: "send",
  fed: "feed",
  given: "give",
  done: "do",
  understood: "understand",
  told: "tell",
  brought: "bring",
  spun: "spin",
  seen: "see",
  made: "make",
  written: "write",
};

/** Every other role. */
export const WORDS = {
  negation: `not, never, don't, dont, doesn't, won't, cannot, can't, mustn't, shouldn't, may not, isn't, aren't, hasn't,
    haven't, wasn't, hadn't, didn't, nor, neither, under no circumstances, under no circumstance, at no point, at no time,
    on no account, in no case, no longer, ¬`,
  /** Takes the place of a negation in an object: "call none of these". */
  none: "none of, neither, neither of",
  hedge: `may, might, can, could, would, optionally, optional, ideally, preferably, perhaps, maybe, possibly, consider,
    feel free to, free to, if you like, if you want, if you wish, if desired, recommended, suggested, nice to have, want to,
    need not, needn't, no need to, don't need to, do not need to, don't have to, do not have to, does not need to,
    not required to, not necessary to, helps to, helpful to, useful to, worth`,
  obligation: `must, have to, has to, need to, needs to, required to, shall, mandatory, are to, is to, expected to,
    obliged to`,
  /** Hedges that a negation turns into a ban. */
  permission: "may, can",
  modal:
    "to be, should, will, ought to, do, does, did, shall, going to, let's, try to, attempt to, allowed to, permitted to",
  be: "to be, is, are, be, been, being, was, were, isn't, aren't, wasn't, gets, remains, stays, you're",
  have: "has, have, had, having, hasn't, haven't, hadn't, you've",
  /** "`x` is ..." */
  required:
    "required, mandatory, needed, necessary, essential, prerequisite, prerequisites, precondition, dependency, requirement",
  banned:
    "forbidden, prohibited, banned, disallowed, off limits, off-limits, out of bounds, not allowed, not permitted",
  done:
    "complete, completed, finished, done, passed, succeeded, returned, approved, finishes, completes, passes, succeeds",

  present: "available, installed, present, exists, enabled, loaded",

  filler:
    `always, then, also, now, first, next, finally, lastly, just, simply, immediately, please, only, again, already, still,
    ever, even, instead, second, third, afterwards, afterward, later, yet, therefore, thus, let, go ahead, both, all, either,
    itself, first of all, otherwise, right away, straight away, successfully, directly, up front, upfront, beforehand, once more`,
  determiner:
    `the, a, an, this, that, these, those, its, their, your, our, each, every, any, all, both, either, another,
    some, no, one of, each of, all of, any of, both of, the following, run of, prior run of, successful run of, completion of, prior completion of, successful completion of`,
  /** After these, "x skill" describes a skill and does not name it. */
  indefinite: "a, an, any, each, every, another, some, no, one, which, whichever, what, this, that, your, per, other",
  pronoun: "it, that skill, that one",
  /** An object that names nothing in particular. */
  anything:
    "anything, work, everything, them, things, following, one, two, three, four, five, six, control, here, yourself, below",
  /** What is sent to a web address. */
  request: "get, post, put, request, requests, traffic",
  "stand-in": "it, one, other, each, another",
  everyOne: "each, every, all",
  pronouns: "them, these, those, the above, these skills, those skills, this list",

  self: `this skill, this workflow, this command, this step, this phase, this stage, this orchestrator, this recipe,
    this procedure, this one, this mode, this process, this playbook, this pipeline, the current skill`,
  /** As a subject, these stand for this skill too. */
  whole: "this, skill, chain, workflow, loop, pipeline, orchestrator, step, phase",
  agent: `you, we, i, you'll, we'll, you're, you've, the agent, agents, claude, codex, the assistant, the model,
    the orchestrator, the main agent`,
  helper: `subagent, subagents, sub-agent, sub-agents, agent, agents, worker, workers, teammate, teammates, task tool,
    agent tool, implementer, helper, child`,
  user:
    `user, users, human, humans, they, them, developer, developers, operator, maintainer, maintainers, caller, callers,
    people, someone, partner, author, reader, customer, requester, person`,

  and: "and, &, plus, as well as, along with, together with, and then, +",
  or: "or, nor, and/or, or else",
  then: "then, and then, followed by, after that, after which",
  /** Begins a clause that owes nothing to the one before. */
  but: "but, otherwise, else, so, however, therefore, in which case",
  condition:
    "if, when, whenever, unless, in case, provided that, as long as, even if, even when, only if, only when, where",
  subordinator:
    `once, after, before, while, until, till, because, since, so that, although, though, whether, as soon as,
    prior to, without, instead of, rather than, than, how, why, what, except, upon, only after, only once, in order to, as`,
  /** Subordinators that set no condition. */
  concession: "because, since, even if, even when, although, though, regardless of, no matter",
  relative: "which, who, whose, that",
  /** Names what must come first: "only after `x`". */
  gate: "only after, only once",
  /** Does so after a negation: "do not start until `x` has run". */
  barrier: "until, till, unless, without, before",

  to: "to, into, onto, over to, off to, on to, back to",
  via: "via, through, according to, your call to, using, by way of, by means of",
  with: "with",
  by: "by",
  within: "in, from, of, inside",
  preposition: `for, on, at, about, against, under, over, across, between, during, per, like, such as, unlike, beside,
    alongside, around, among, within, outside, beyond, toward, towards, versus, vs, e.g, for example,
    including, similar to, based on, as part of, due to`,

  /** Narrows a ban that it follows. Most prepositions do so too. */
  limit:
    "twice, again, more than, more, repeatedly, yet, early, alone, blindly, concurrently, unattended, first, directly",
  /** Narrows a ban from before the name. */
  manner: "bare, unbounded, raw, plain, full, second, blindly, repeatedly, twice, just, only, simply",
  /** Leaves a ban whole, though it follows a preposition. */
  always: `here, yourself, at all, ever, any circumstances, any circumstance, any reason, any point, any time, any case,
    any form, any way, any kind, any stage, any mode, this, own, your own, as part of, the end, completion, a substitute, a step, a subroutine`,
  earlier: "first, beforehand, already, up front, upfront, in advance, previously, first of all, earlier",
  /** After "before": this skill's work as a whole. */
  outset: `anything, anything else, any, proceeding, continuing, starting, beginning, you start, you begin, you proceed,
    you continue, you can, going on, going further, doing anything, you do anything, everything else, all else, this`,
  before: "before, prior to, ahead of",
  /** A label that names no case. */
  emphasis:
    "note, important, warning, caution, critical, rule, rules, constraint, constraints, boundaries, remember, guardrails",
  instead: "instead",
  again: "again, start over, recursively, once more, anew, itself",

  skillNoun: "skill, skills, sub-skill, sub-skills, subskill, subskills, slash command, slash commands, slash-command",
  skillTool: "skill tool, skill-tool",
  /** The skill's own work: "the `x` workflow". */
  workNoun:
    `workflow, workflows, procedure, process, flow, pipeline, audit, pass, loop, review, check, gate, step, phase,
    instructions, steps, techniques, methodology, method, guidelines, guidance, rules, principles, protocol, playbook,
    approach, discipline, cycle, routine, command, commands`,
  toolNoun: `tool, tools, script, scripts, package, packages, library, libraries, agent, agents, subagent, subagents,
    sub-agent, sub-agents, cli, binary, executable, program, utility, module, crate, gem, plugin, plugins, extension, server,
    mcp, function, functions, hook, hooks, flag, flags, option, options, parameter, parameters, argument, field, fields,
    key, keys, property, attribute, header, class, classes, component, components, endpoint, endpoints, route, routes, api,
    url, directory, folder, branch, tag, label, labels, mode, modes, value, values, variable, model, models, image, action,
    job, target, preset, profile, theme, role, persona, subcommand, subcommands, service, namespace, type, types, alias,
    linter, formatter, framework, sdk, runtime, event, strategy, operation, status, page, subagent_type, task, rule`,
  /** Where programs are run from. */
  toolHome: "makefile, justfile, package.json, terminal, shell, command line",
  artifactNoun: `result, results, output, outputs, artifact, artifacts, artefact, report, reports, findings, verdict,
    checklist, contract, file, files, template, templates, format, schema, data, evidence, summary, log, logs, notes,
    document, docs, documentation, section, path, config, configuration, response, handoff, reference, references,
    deliverable, plan, spec, brief, table, example, examples, name, description, frontmatter`,
  /** Look like a verb, and are none. */
  idiom:
    "use case, use cases, call site, call sites, dry run, dry-run, test run, in use, follow-up, follow up on, as needed, as usual",
} as const;

/** What a heading, label, lead-in or column header says its content is. */
export const TOPICS = {
  redirect:
    `when not to, not for, do not use when, don't use when, do not use for, don't use for, not to use, do not use if,
    do not use this, don't use this, not use this, out of scope, non-goals, alternative, alternatives, instead, skip when,
    skip if, skip this, not applicable, does not apply, wrong skill, does not cover, not covered, anti-triggers, versus, vs,
    comparison, disambiguation, not this skill, use another, not a fit, exclusions, do not trigger, when to skip`,
  related:
    `related, see also, further reading, companion, companions, complementary, pairs with, pairs well, works with,
    works well, similar, other skills, cross-references, cross-reference, relationship, relationships, sibling, siblings,
    more information, learn more, reference documentation`,
  caller:
    "called by, invoked by, used by, triggered by, callers, caller, loaded by, required by, consumed by, upstream",
  handoff:
    `next, next step, next steps, what's next, up next, handoff, handoffs, hand-off, hand-offs, follow-up, follow-ups,
    downstream, suggested, suggestions, recommended, recommendations, afterwards`,
  example:
    `example, examples, sample, samples, for example, for instance, e.g, looks like, look like, like this, like so,
    good, bad, wrong, anti-pattern, anti-patterns, changelog, version history, illustration, walkthrough, demo, excuse, keywords, search terms`,
  output: `output, outputs, template, templates, format, report, message, response, summary, print, display, show, say,
    reply, emit, present, write, append, tell`,
  usage: `usage, invocation, invocations, trigger, triggers, how to use, how to invoke, syntax, arguments, quick start,
    quickstart, getting started, installation, install, commands, activation, flags, options, modes`,
  overview:
    `when to use, use when, scope, purpose, overview, boundaries, boundary, integration, integrations, references,
    resources, notes, tips, about, limitations, ownership, ecosystem`,
  prerequisite:
    `prerequisite, prerequisites, pre-requisite, pre-requisites, prereq, prereqs, precondition, preconditions,
    pre-conditions, entry criteria, entry conditions, required background, required reading, required skill, required skills, requires, depends on,
    dependency, dependencies, before you begin, before you start, before starting, requirements, must run first,
    run first, required first, required before, required prerequisite`,
  mandatory: "required, mandatory, must",
  optional: "optional, optionally, recommended, nice to have, soft, if available",
  ban:
    "forbidden, prohibited, banned, disallowed, off limits, off-limits, don'ts, never do, not do, not to do, forbids",

  workflow: `step, steps, workflow, process, procedure, phase, phases, stage, stages, pipeline, instructions, execution,
    sequence, checklist`,
  dispatch: `routing, route, routes, dispatch, delegation, delegate, delegates, action, invoke, invokes, sub-skill,
    sub-skills, calls, to run, to call, to load, to use`,
} as const;
