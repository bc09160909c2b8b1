/** The words by which a digest knows its parts: in section titles and labels, and at the start of a sentence. */
export const SECTIONS = {
  when: /^(?:when to (?:use|apply|run|invoke|activate)|use (?:this skill )?when|use cases|triggers?\b|when this)/i,
  notWhen: /\b(?:not|don't|avoid|skip)\b/i,
  steps:
    /\b(?:workflow|steps|process|procedure|instructions|how it works|execution|protocol|quick start|checklist|method)\b/i,
  warnings: /\b(?:pitfalls?|gotchas?|warnings?|cautions?|caveats?|guardrails|limitations|safety)\b/i,
  bounds: /\b(?:constraints|boundaries|rules|guardrails|pitfalls?|safety)\b/i,
  tips: /\b(?:tips?|best practices?|recommendations|hints|advice|principles|guidelines|rules)\b/i,
  setup:
    /^(?:\W*\d*\W*)(?:setup|set up|install(?:ation)?|prerequisites?|requirements|dependencies|before you (?:begin|start))\b/i,
  bad: /\b(?:bad|wrong|incorrect|anti-patterns?|avoid|never|not|don't)\b|❌/i,
  /** Sections whose sentences are not the skill's own advice. */
  shown:
    /\b(?:examples?|templates?|samples?|changelog|version history|related|references|output|don'ts?|bad|anti-patterns?|red flags)\b/i,
  methodology: /\b(?:phases?|gates?|checklists?|workflow|process|steps?|procedure|stages?)\b/i,
  rules: /\b(?:rules?|priority|priorities|guidelines|conventions|principles|patterns|best practices|standards)\b/i,
  commands: /\b(?:commands?|scripts?|usage|cli|flags|options|api|install(?:ation)?|tools?|syntax)\b/i,
};

export const SENTENCES = {
  when:
    /^(?:always )?(?:use|invoke|apply|run|load|activates?|triggers?)\b[^.]{0,40}?\b(?:when|whenever|for|after|before|if|on|to)\b|^this skill should be used|^when:/i,
  notWhen: /^(?:do not|don't|not|never)\b/i,
  /** The author's own mark of a warning. */
  alarm: /^(?:\W{0,4}(?:warning|caution|critical|important|danger)\W{0,3}[:\]!]|\W{0,2}[⚠⛔🚫])/iu,
  ban: /^\W{0,3}(?:never|do not|don't|avoid|you must not|you must never)\b/i,
  tip: /^\W{0,4}(?:(?:pro )?tip|hint)\W{0,3}[:\]]|^\W{0,2}💡|^\W{0,3}prefer\b/iu,
  step: /^(?:(?:step|phase|stage|part)\s+\w{1,3}(?:\.\d+)?\b|\d+[.):](?!\d))/i,
};
